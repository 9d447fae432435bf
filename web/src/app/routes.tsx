import { type ComponentType, lazy, type ReactNode } from 'react';
import type { Kind } from '../api/types';
import { DronesGame } from '../games/drones/DronesGame';
import { DronesSetup } from '../games/drones/DronesSetup';
import { DronesStart } from '../games/drones/DronesStart';
import { RulesEditor } from '../games/drones/RulesEditor';
import { PigGame } from '../games/pig/PigGame';
import { PigSetup } from '../games/pig/PigSetup';
import { RpgGame } from '../games/rpg/RpgGame';
import { SnakesGame } from '../games/snakes/SnakesGame';
import { SnakesSetup } from '../games/snakes/SnakesSetup';
import { Home } from '../pages/Home';
import { Leaderboard } from '../pages/Leaderboard';
import { Lobby } from '../pages/Lobby';
import { YourGames } from '../pages/YourGames';
import { gameAt } from '../play/links';
import { Page } from '../ui/Page';

const SCREENS: Partial<Record<string, ComponentType>> = {
  '/': Home,
  '/lobby': Lobby,
  '/yours': YourGames,
  '/leaderboard': Leaderboard,
  '/pig': PigSetup,
  '/drones': DronesStart,
  '/drones/new': DronesSetup,
  '/drones/rules': RulesEditor,
  '/snakes': SnakesSetup,
  // CodeMirror is as large as all the rest, so it loads only here.
  '/rpg': lazy(async () => ({ default: (await import('../games/rpg/Workshop')).Workshop })),
  '/rpg/manual': lazy(async () => ({ default: (await import('../games/rpg/Manual')).Manual })),
};

const GAME_SCREENS: Record<Kind, ComponentType<{ id: string }>> = {
  pig: PigGame,
  drones: DronesGame,
  snakes: SnakesGame,
  rpg: RpgGame,
};

export function screenAt(path: string): ReactNode {
  const Screen = path.startsWith('/') ? SCREENS[path] : undefined;
  if (Screen) return <Screen />;

  const game = gameAt(path);
  if (game) {
    const GameScreen = GAME_SCREENS[game.kind];
    return <GameScreen key={game.id} id={game.id} />;
  }

  return (
    <Page title="No such room" lead="Check that the whole link was copied.">
      <p>
        <a href="#/">Back to the games</a>
      </p>
    </Page>
  );
}
