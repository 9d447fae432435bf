import { Column, Entity, PrimaryColumn } from 'typeorm';

/** How far one server has got with the moves that reached it. */
@Entity('server_beats')
export class ServerBeatEntity {
  @PrimaryColumn('uuid')
  id!: string;

  /** Every move that reached the server before this is either answered or in `pendingMoves`. */
  @Column('timestamp with time zone', { name: 'seen_until', precision: 3 })
  seenUntil!: Date;

  /** Each is a game's id, and when the move arrived, in milliseconds since 1970. */
  @Column('json', { name: 'pending_moves' })
  pendingMoves!: [gameId: string, receivedAt: number][];
}
