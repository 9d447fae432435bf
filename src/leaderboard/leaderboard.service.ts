import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { nameKey } from '../common/names.js';
import { type Page, readCursor, toPage } from '../common/paging.js';
import { invalidField } from '../common/rejection.js';
import { GameKinds } from '../play/game-kind.js';
import type { LeaderboardQuery, StandingDto } from './leaderboard.dto.js';
import { ALL_KINDS, StandingEntity } from './standing.entity.js';

/** Reads the standings. `StandingsWriter` writes them. */
@Injectable()
export class LeaderboardService {
  constructor(
    @InjectRepository(StandingEntity) private readonly standings: Repository<StandingEntity>,
    private readonly kinds: GameKinds,
  ) {}

  async page(query: LeaderboardQuery): Promise<Page<StandingDto>> {
    const { kind = ALL_KINDS, player, limit } = query;
    if (query.kind !== undefined && !this.kinds.find(kind)) {
      throw invalidField('kind', `kind must be one of ${this.kinds.names.join(', ')}.`);
    }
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
