import { Injectable } from '@nestjs/common';
import { Rejection } from '../common/rejection.js';
import { facesFromSeed, type RollRequest } from './fair-dice.js';

export const DICE_MODES = ['fair', 'seeded', 'scripted'] as const;
export type DiceMode = (typeof DICE_MODES)[number];

/** Where one game's faces come from. */
export type GameDice =
  { mode: 'fair' | 'seeded'; seed: string } | { mode: 'scripted'; script: number[] };

/** `faceOffset` counts the faces that the game rolled before this roll. */
export type GameRoll = RollRequest & { faceOffset: number };

/**
 * The source of every die in every game. A move may be judged more than once before it commits,
 * so the same arguments must give the same faces, in a replacement too.
 */
@Injectable()
export class DiceService {
  faces(dice: GameDice, roll: GameRoll): number[] {
    return dice.mode === 'scripted'
      ? facesFromScript(dice.script, roll)
      : facesFromSeed(dice.seed, roll);
  }
}

function facesFromScript(script: number[], { faceOffset, count, sides }: GameRoll): number[] {
  const faces = script.slice(faceOffset, faceOffset + count);
  if (faces.length < count) {
    throw new Rejection(
      'dice-exhausted',
      `The dice script has run out: this needs a length of ${faceOffset + count}, not ${script.length}. Create a game with a longer script.`,
    );
  }
  const misfit = faces.findIndex((face) => face > sides);
  if (misfit >= 0) {
    throw new Rejection(
      'dice-exhausted',
      `dice.script[${faceOffset + misfit}] is not a face of a ${sides}-sided die. Create a game with a script that fits.`,
    );
  }
  return faces;
}
