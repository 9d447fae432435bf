import { Injectable } from '@nestjs/common';
import { DiceService, type GameDice } from '../dice/dice.service.js';
import { newMatch } from '../engine/match.js';
import { type Equipment, type FaceSource, Referee } from '../engine/referee.js';
import type { GameTypes } from '../engine/rules.js';
import type { Player } from '../engine/seats.js';
import type { GameKind } from './game-kind.js';
import { GameStore } from './store/game-store.js';
import type { StoredGame } from './store/stored-game.js';

/** Sets up the engine's referee with a game's rules, bots and dice. */
@Injectable()
export class Referees {
  constructor(
    private readonly dice: DiceService,
    private readonly store: GameStore,
  ) {}

  forNewGame<G extends GameTypes>(
    equipment: Equipment<G>,
    players: Player[],
    dice: GameDice | null,
  ): Referee<G> {
    return new Referee(equipment, newMatch(equipment.rules, players), this.facesFrom(dice));
  }

  async forGame<G extends GameTypes>(
    kind: GameKind<G>,
    game: StoredGame<G>,
    entropy?: string,
  ): Promise<Referee<G>> {
    const equipment = this.withBotsOffTheClock(await kind.equip(game.options), game);
    return new Referee(equipment, game.match, this.facesFrom(game.setup.dice), entropy);
  }

  private facesFrom(dice: GameDice | null): FaceSource {
    return (roll) => {
      if (!dice) throw new Error('The rules rolled in a game that declares no dice.');
      return this.dice.faces(dice, roll);
    };
  }

  /**
   * A bot's reply commits with the move before it. If the bot has to solve first, as after a
   * restart, that move must not run out of time meanwhile, on this server or any other.
   */
  private withBotsOffTheClock<G extends GameTypes>(
    equipment: Equipment<G>,
    game: StoredGame<G>,
  ): Equipment<G> {
    const think = game.deadline && equipment.bot?.bind(equipment);
    if (!think) return equipment;
    return {
      ...equipment,
      bot: async (level, sight) => {
        let postponed: Promise<unknown> | undefined;
        // A bot whose solution is cached has answered before this callback runs.
        const slow = setImmediate(() => {
          // If this fails, the commit still checks the deadline as it stands.
          postponed = this.store.postponeDeadline(game).catch(() => undefined);
        });
        try {
          return await think(level, sight);
        } finally {
          clearImmediate(slow);
          await postponed;
        }
      },
    };
  }
}
