import type { EntityManager, Repository, SelectQueryBuilder } from 'typeorm';
import type { Position } from '../../common/paging.js';
import type { GameStatus } from '../../engine/match.js';
import { GameNameEntity } from './game-name.entity.js';
import type { GameEntity } from './game.entity.js';

/** The queries of one kind of game. `Options` are the columns that its entity adds. */
export interface GameRepository<Options extends object> {
  insert(game: GameEntity, options: Options, manager: EntityManager): Promise<void>;

  find(id: string): Promise<(GameEntity & Options) | null>;

  /** Games that pass the filter and have the given options, without their states. */
  list(filter: GameFilter, options: Partial<Options>): Promise<(GameEntity & Options)[]>;

  optionsOf(game: Options): Options;
}

/** What a list of any kind of game can be narrowed by. */
export interface GameFilter {
  publicOnly: boolean;
  status?: GameStatus;
  /** The `nameKey` of a player. */
  playerKey?: string;
  /** The creation time and id of the last game of the page before. */
  before: Position | null;
  limit: number;
}

const SUMMARY_COLUMNS = [
  ...['id', 'kind', 'status', 'version', 'players', 'waitingOn', 'winnerSeat', 'endReason'],
  ...['visibility', 'ranked', 'diceMode', 'diceSeed', 'turnSeconds', 'deadline'],
  ...['createdAt', 'updatedAt'],
].map((column) => `game.${column}`);

/** Selects games as `game`, newest first. Each filter has an index that is already in that order. */
export function newestGames<Game extends GameEntity>(
  games: Repository<Game>,
  { publicOnly, status, playerKey, before, limit }: GameFilter,
): SelectQueryBuilder<Game> {
  const select = games.createQueryBuilder('game').select(SUMMARY_COLUMNS);
  const [source, id] = playerKey === undefined ? ['game', 'game.id'] : ['named', 'named.gameId'];
  if (playerKey !== undefined) {
    select.innerJoin(GameNameEntity, 'named', 'named.gameId = game.id AND named.kind = game.kind');
    select.andWhere('named.nameKey = :playerKey', { playerKey });
  }
  if (publicOnly) select.andWhere(`${source}.visibility = 'public'`);
  if (status) select.andWhere('game.status = :status', { status });
  if (before) {
    const from = { time: new Date(before[0]), id: before[1] };
    select.andWhere(`(${source}.createdAt, ${id}) < (:time, :id)`, from);
  }
  return select.orderBy(`${source}.createdAt`, 'DESC').addOrderBy(id, 'DESC').limit(limit);
}
