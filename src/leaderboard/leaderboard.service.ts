import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { nameKey } from '../common/names.js';
import { type Page, readCursor, toPage } from '../http/paging.js';
import type { LeaderboardQuery, StandingDto } from './leaderboard.dto.js';
import { ALL_KINDS, StandingEntity } from './standing.entity.js';

/** Reads the standings. They are written by the commit that finishes a game. */
@Injectable()
export class LeaderboardService {
  constructor(
    @InjectRepository(StandingEntity) private readonly standings: Repository<StandingEntity>,
  ) {}

  async page(query: LeaderboardQuery): Promise<Page<StandingDto>> {
    const { kind = ALL_KINDS, player, limit } = query;
    const select = this.standings.createQueryBuilder('standing').where({ kind });
    if (player) select.andWhere({ nameKey: nameKey(player) });
    const cursor = readCursor(query);
    if (cursor) {
      const from = { rank: -cursor[0], key: cursor[1] };
      select.andWhere('(-won, name_key) > (CAST(:rank AS bigint), :key)', from);
    }
    select.orderBy('-won').addOrderBy('name_key');
    return toPage(
      await select.limit(limit + 1).getMany(),
      query,
      (row) => [row.won, row.nameKey],
      ({ name, played, won }) => ({ name, played, won }),
    );
  }

  async remove(player: string): Promise<void> {
    await this.standings.delete({ nameKey: nameKey(player) });
  }
}
