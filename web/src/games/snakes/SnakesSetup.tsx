import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, bodyOf, rawBody } from '../../api/client';
import { fileTitle } from '../../lib/format';
import { Stored, useStored } from '../../lib/stored';
import { SetupForm } from '../../play/setup/SetupForm';
import { Choice } from '../../ui/fields';
import { FileButton } from '../../ui/FileButton';
import { ErrorNote, issueText, Pending } from '../../ui/notes';
import { Page } from '../../ui/Page';
import { Board } from './Board';
import { useBoard } from './boards';

const CLASSIC = { id: 'classic', name: 'Classic' };
const MOST_OWN_BOARDS = 5;

const chosenBoardId = new Stored('snakes-board', CLASSIC.id);
/** The server lists only its built-in boards, so this browser remembers the ones that it made. */
const ownBoards = new Stored<{ id: string; name: string }[]>('snakes-boards', []);

export function SnakesSetup(): ReactNode {
  const boardId = useStored(chosenBoardId);
  const own = useStored(ownBoards);
  const upload = useMutation({
    mutationFn: (file: File) =>
      bodyOf(api.POST('/v1/snakes/boards', rawBody(file, 'application/json'))),
    onSuccess: ({ id, name }, file) => {
      ownBoards.set([...own, { id, name: name ?? fileTitle(file) }].slice(-MOST_OWN_BOARDS));
      chosenBoardId.set(id);
    },
  });

  return (
    <Page
      title="Snakes and Ladders"
      lead="Two dice, and a double rolls again. Overshoot the last square and you bounce back."
    >
      <div className="setup">
        <SetupForm
          kind="snakes"
          mostSeats={10}
          pureChance
          create={(options) =>
            bodyOf(api.POST('/v1/snakes/games', { body: { ...options, boardId } }))
          }
        >
          <Choice
            label="Board"
            options={[CLASSIC, ...own]}
            value={boardId}
            onChange={chosenBoardId.set}
          />
          <FileButton accept=".json,application/json" onFile={upload.mutate}>
            Load a board from JSON
          </FileButton>
          <ErrorNote error={upload.error} />
        </SetupForm>
        <aside className="felt poster">
          <Preview id={boardId} />
        </aside>
      </div>
    </Page>
  );
}

function Preview({ id }: { id: string }): ReactNode {
  const { data: board, error } = useBoard(id);
  const { data: analysis } = useQuery({
    queryKey: ['board-analysis', id],
    queryFn: () => bodyOf(api.GET('/v1/snakes/boards/{id}/analysis', { params: { path: { id } } })),
  });
  if (!board) return <Pending error={error} />;

  return (
    <>
      <Board board={board} />
      {analysis && (
        <p>
          The trip takes {analysis.expectedRolls.toFixed(1)} rolls on average, and{' '}
          {analysis.minRolls} with perfect luck.
        </p>
      )}
      {board.warnings.map((warning, index) => (
        <p key={index} className="note">
          {issueText(warning)}
        </p>
      ))}
    </>
  );
}
