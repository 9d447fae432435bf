import { Injectable } from '@nestjs/common';
import { Sql } from '../../database/sql.js';

/** This long with no server able to write counts as an outage of the whole service. */
const OUTAGE = `interval '2 seconds'`;

const BEAT = {
  name: 'heartbeat',
  text: `
    INSERT INTO heartbeat (id, beat_at, resumed_at) VALUES (true, now(), now())
    ON CONFLICT (id) DO UPDATE SET
      beat_at = greatest(heartbeat.beat_at, now()),
      resumed_at = CASE WHEN now() - heartbeat.beat_at > ${OUTAGE}
        THEN now() ELSE heartbeat.resumed_at END
    RETURNING resumed_at AS "resumedAt"`,
};

/** Tells a player who was too slow from a service that was away. */
@Injectable()
export class Heartbeat {
  private underWay?: Promise<Date>;

  constructor(private readonly sql: Sql) {}

  /** Records that the service is up, and says when it last came back from an outage. */
  beat(): Promise<Date> {
    this.underWay ??= this.sql
      .rows<{ resumedAt: Date }>(BEAT)
      .then(([row]) => row?.resumedAt ?? new Date(0))
      .finally(() => (this.underWay = undefined));
    return this.underWay;
  }
}
