import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DiceModule } from '../dice/dice.module.js';
import { MetricsModule } from '../metrics/metrics.module.js';
import { HeartbeatEntity } from './clocks/heartbeat.entity.js';
import { Heartbeat } from './clocks/heartbeat.js';
import { TurnClocks } from './clocks/turn-clocks.js';
import { GameCreator } from './game-creator.js';
import { GameEditor } from './game-editor.js';
import { GameKinds } from './game-kind.js';
import { GameReader } from './game-reader.js';
import { GameRunner } from './game-runner.js';
import { GameStreams } from './live/game-streams.js';
import { WakeUps } from './live/wake-ups.js';
import { EventLog } from './store/event-log.js';
import { EventEntity } from './store/event.entity.js';
import { GameList } from './store/game-list.js';
import { GameNameEntity } from './store/game-name.entity.js';
import { GameStore } from './store/game-store.js';
import { GameEntity } from './store/game.entity.js';
import { GroupCommit } from './store/group-commit.js';
import { ReceiptEntity } from './store/receipt.entity.js';
import { Retention } from './store/retention.js';

const ENTITIES = [GameEntity, EventEntity, ReceiptEntity, GameNameEntity, HeartbeatEntity];
const FOR_GAMES = [GameCreator, GameRunner, GameReader, GameList, GameStreams, GameKinds];

@Module({
  imports: [TypeOrmModule.forFeature(ENTITIES), DiceModule, MetricsModule],
  providers: [
    ...FOR_GAMES,
    ...[GameEditor, GameStore, GroupCommit, EventLog, WakeUps, Heartbeat, TurnClocks, Retention],
  ],
  exports: FOR_GAMES,
})
export class PlayModule {}
