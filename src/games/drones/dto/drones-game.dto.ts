import { Field, Schema } from '../../../http/contract/fields.js';
import { integer, list, nullable, object, tag, text } from '../../../http/contract/shapes.js';
import { EventDto, EventSchema, SeatEventDto } from '../../../play/dto/events.dto.js';
import { GameSummaryDto } from '../../../play/dto/game.dto.js';
import { declareGame } from '../../../play/game-contract.js';
import { type DronesRound, type DronesView, ROUNDS_SHOWN } from '../rules/drones-rules.js';

const Round = Field(integer(), 'The round’s number, from 1.');
const Picks = Field(list(text), 'The moves picked, by seat.');
const RoundWinner = Field(nullable(integer()), 'Null for a draw.');

@Schema('DronesRound', 'A round that has been revealed.')
class RoundDto implements DronesRound {
  @Round
  round!: number;

  @Picks
  picks!: string[];

  @RoundWinner
  winnerSeat!: number | null;
}

@Schema('DronesGame', 'A Game of Drones. It shows no pick before its round is revealed.')
class DronesGameDto extends GameSummaryDto implements DronesView {
  @Field(text, 'The rule set that it began with.')
  rulesetId!: string;

  @Field(integer(), 'Winning this many rounds wins the game.')
  winsNeeded!: number;

  @Field(list(text), 'What may be picked.')
  moveNames!: string[];

  @Round
  round!: number;

  @Field(list(integer()), 'Rounds won, by seat.')
  wins!: number[];

  @Field(list(object(RoundDto)), `The latest ${ROUNDS_SHOWN}, oldest first.`)
  rounds!: DronesRound[];
}

@EventSchema('DronesMoveLockedEvent', 'move-locked', 'A player has picked, in secret.')
class MoveLockedDto extends SeatEventDto {}

@EventSchema('DronesRoundFinishedEvent', 'round-finished', 'Both have picked.')
class RoundFinishedDto extends EventDto implements DronesRound {
  @Round
  round!: number;

  @Picks
  picks!: string[];

  @RoundWinner
  winnerSeat!: number | null;
}

export const DRONES = declareGame({
  kind: 'drones',
  name: 'Drones',
  title: tag(
    'Game of Drones',
    'Two players pick in secret, and the move that kills the other wins the round.',
  ),
  game: DronesGameDto,
  events: [MoveLockedDto, RoundFinishedDto],
  joinable: true,
});
