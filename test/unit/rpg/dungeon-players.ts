import type { Game } from '../../../src/games/rpg/rules/index.js';

type Player = (game: Game) => string;

const first = (game: Game, wishes: (string | false)[]) => {
  const { availableActions } = game;
  return wishes.find((wish) => wish && availableActions.includes(wish)) || availableActions[0];
};

/** Shops, rests, levels up, and heeds the warnings. */
export const careful: Player = (game) => {
  const v = game.values as Record<string, number>;
  if (v.Foe) {
    const danger = v.Health <= v.FoeStrength + 5 - v.Armour;
    return first(game, [
      'ShowLocket',
      'TakeCover',
      danger && 'DrinkTonic',
      danger && 'Flee',
      'Strike',
    ]);
  }
  const hurt = v.Health < v.MaxHealth * (v.Key ? 0.8 : 0.5) && v.Nights > 1;
  const spends = v.Gold >= (v.Armour ? 30 : v.Strength === v.Level ? 20 : 30) || v.Chalice === 1;
  const leaves = hurt || spends;
  const ready = v.Level >= 4 || v.Nights === 1;
  const crypt = !leaves && v.Level >= 2 && !v.Key;
  return first(game, [
    ...['AskWidow', 'SellChalice', 'BuyCutlass', 'BuyMail', v.Armour > 0 && 'BuyTonic'],
    ...[hurt && 'Sleep', 'CrossFlats', 'SearchFont', 'GreetNovice', 'AnswerTide', 'ReadLedger'],
    ...[!v.Locket && 'EnterLibrary', leaves && 'GoHome', 'EnterBelfry'],
    ...(crypt ? ['EnterCrypt', 'OpenTomb', ready && 'FightSexton', 'FightMonk'] : []),
    ...['HuntEel', 'Return'],
  ]);
};

/** Goes straight for the sexton with a boathook. */
export const reckless: Player = (game) =>
  first(game, ['Strike', 'CrossFlats', 'EnterBelfry', 'FightSexton', 'EnterCrypt', 'Return']);

/** Never leaves the inn. */
export const sleepy: Player = (game) => first(game, ['Sleep']);
