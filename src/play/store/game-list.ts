import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { nameKey } from '../../common/names.js';
import { type Page, readCursor, toPage } from '../../http/paging.js';
import type { GameSummaryDto } from '../dto/game.dto.js';
import type { ListGamesQuery } from '../dto/queries.js';
import { GAME_ID } from '../game-call.js';
import { presentSummary } from '../present.js';
import { GameNameEntity } from './game-name.entity.js';
import { GameEntity } from './game.entity.js';
import { setupOf } from './stored-game.js';

const SHOWN = [
  ...['id', 'kind', 'status', 'version', 'players', 'waitingOn', 'winnerSeat', 'endReason'],
  ...['visibility', 'ranked', 'diceMode', 'diceSeed', 'turnSeconds', 'deadline'],
  ...['createdAt', 'updatedAt'],
].map((column) => `game.${column}`);

/** Lists games, newest first, each filter along an index that is already in that order. */
@Injectable()
export class GameList {
  constructor(private readonly dataSource: DataSource) {}

  async page(kind: string, query: ListGamesQuery, isAdmin: boolean): Promise<Page<GameSummaryDto>> {
    const { player, status, limit } = query;
    const select = this.dataSource.createQueryBuilder(GameEntity, 'game').select(SHOWN);
    const [source, id] = player ? ['named', 'named.gameId'] : ['game', 'game.id'];
    select.where(`${source}.kind = :kind`, { kind });
    if (player) {
      select.innerJoin(GameNameEntity, 'named', 'named.gameId = game.id');
      select.andWhere('named.nameKey = :key', { key: nameKey(player) });
    }
    if (!isAdmin) select.andWhere(`${source}.visibility = 'public'`);
    if (status) select.andWhere('game.status = :status', { status });
    const cursor = readCursor(query, GAME_ID);
    if (cursor) {
      const from = { time: new Date(cursor[0]), id: cursor[1] };
      select.andWhere(`(${source}.createdAt, ${id}) < (:time, :id)`, from);
    }
    select.orderBy(`${source}.createdAt`, 'DESC').addOrderBy(id, 'DESC');
    return toPage(
      await select.limit(limit + 1).getMany(),
      query,
      (row) => [row.createdAt.getTime(), row.id],
      (row) => presentSummary({ ...row, setup: setupOf(row), match: row }),
    );
  }
}
