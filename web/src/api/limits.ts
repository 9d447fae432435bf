/** The highest target for which the server solves Pig, and so gives hints and perfect bots. */
export const MOST_SOLVED_TARGET = 200;
