import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Match } from '../../engine/match.js';
import type { GameTypes } from '../../engine/rules.js';
import type { GameSetup } from './stored-game.js';

/** Lets another module write to its own tables in the statement that finishes a game. */
export interface ResultWriter {
  /** A unique SQL identifier. */
  readonly name: string;

  /** What to record about a finished game. */
  rowsFor(setup: GameSetup, match: Match<GameTypes>): object[];

  /** An INSERT or UPDATE. It reads `results`, a table of `game_id`, `kind` and `rows` as JSON. */
  statement(results: string): string;
}

/** Marks a provider as a `ResultWriter`. */
export const WritesResults = DiscoveryService.createDecorator();

@Injectable()
export class ResultWriters implements OnModuleInit {
  all: readonly ResultWriter[] = [];

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    const providers = this.discovery.getProviders({ metadataKey: WritesResults.KEY });
    this.all = providers.map(({ instance }) => instance as ResultWriter);
  }

  rowsFor(setup: GameSetup, match: Match<GameTypes>): Record<string, object[]> {
    return Object.fromEntries(
      this.all.map((writer) => [writer.name, writer.rowsFor(setup, match)]),
    );
  }
}
