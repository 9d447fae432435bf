/**
 * Brings a game's deadline forward to `inMs` from now. The heartbeat is set ahead, so that a stall
 * on a busy machine cannot pass for an outage and earn the game a fresh turn.
 */
export async function expireTurn(sql, table, inMs = 0) {
  await sql(`INSERT INTO heartbeat VALUES (true, now() + interval '1 minute', 'epoch')
    ON CONFLICT (id) DO UPDATE SET beat_at = excluded.beat_at, resumed_at = excluded.resumed_at`);
  await sql(`UPDATE games SET deadline = now() + ($2 - 1) * interval '1 ms' WHERE id = $1`, [
    table.id,
    inMs,
  ]);
}
