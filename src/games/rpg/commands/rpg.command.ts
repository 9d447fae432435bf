import { Command } from 'commander';

/** The work is imported only when it runs, so that `parlour` starts fast. */
export function rpgCommand(): Command {
  const rpg = new Command('rpg').description('check and play RPG worlds, with no server');
  rpg.hook('preAction', () => {
    // A reader such as `head` may leave early, which is no fault worth a stack trace.
    process.stdout.once('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      process.exit(1);
    });
  });

  rpg
    .command('check')
    .description('print the errors and warnings of worlds, and exit with 1 on any error')
    .argument('<file...>', 'XML files')
    .option('--strict', 'exit with 1 on warnings too')
    .action(async (files: string[], { strict = false }: { strict?: boolean }) => {
      const { check } = await import('./check.js');
      process.exitCode = await check(files, strict, process);
    });

  rpg
    .command('play')
    .description('play a world in the terminal, or with one action a line from standard input')
    .argument('<file>', 'an XML file')
    .option('--seed <text>', 'roll the same dice every time')
    .option('--trace', 'show every value that changes and every trigger that fires')
    .action(async (file: string, options: { seed?: string; trace?: boolean }) => {
      const { play } = await import('./play.js');
      process.exitCode = await play(file, options, process);
    });

  return rpg;
}
