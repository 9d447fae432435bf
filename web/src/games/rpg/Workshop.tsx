import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { api, bodyOf, rawBody } from '../../api/client';
import { fileTitle } from '../../lib/format';
import { Stored } from '../../lib/stored';
import { useCreateGame } from '../../play/setup/use-create-game';
import { Button } from '../../ui/Button';
import { FileButton } from '../../ui/FileButton';
import { ErrorNote } from '../../ui/notes';
import { Page } from '../../ui/Page';
import { Problems } from './Problems';
import { readXmlFile } from './read-xml-file';
import { RpgArt } from './RpgArt';
import { useWorldCheck } from './use-world-check';
import { type EditorHandle, type Mark, XmlEditor } from './XmlEditor';
import './workshop.css';

interface Draft {
  text: string;
  name?: string;
  /** The server's world with this very text, if there is one. */
  worldId?: string;
}

const NO_MARKS: Mark[] = [];

const savedDraft = new Stored<Draft>('rpg-draft', { text: '' });

async function loadSample({ id, name }: { id: string; name: string | null }): Promise<Draft> {
  const options = { params: { path: { id } }, parseAs: 'text' } as const;
  const text = await bodyOf(api.GET('/v1/rpg/worlds/{id}/source', options));
  return { text, name: name ?? id, worldId: id };
}

async function loadFile(file: File): Promise<Draft> {
  return { text: await readXmlFile(file), name: fileTitle(file) };
}

async function createWorld({ text, name }: Draft): Promise<string> {
  const request = { ...rawBody(text, 'application/xml'), params: { query: { name } } };
  return (await bodyOf(api.POST('/v1/rpg/worlds', request))).id;
}

export function Workshop(): ReactNode {
  const editor = useRef<EditorHandle>(null);
  const [draft, setDraft] = useState(savedDraft.get);
  const check = useWorldCheck(draft.text);
  const empty = draft.text.trim() === '';
  const broken = check.data?.some(({ severity }) => severity === 'error');

  const samples = useQuery({
    queryKey: ['worlds'],
    queryFn: async () => (await bodyOf(api.GET('/v1/rpg/worlds'))).items,
  });
  const creation = useCreateGame(async () => {
    const worldId = draft.worldId ?? (await createWorld(draft));
    return bodyOf(api.POST('/v1/rpg/games', { body: { worldId } }));
  });
  const load = useMutation({
    mutationFn: (read: () => Promise<Draft>) => read(),
    onSuccess: (loaded) => {
      editor.current?.replaceText(loaded.text);
      keep(loaded);
    },
  });

  function keep(next: Draft): void {
    setDraft(next);
    savedDraft.set(next);
    creation.reset();
  }

  return (
    <Page title="RPG" lead="A world is one XML file. Play a sample, change it, or bring your own.">
      <div className="workshop">
        <aside className="felt poster">
          <RpgArt />
          <h2>Pick a world</h2>
          <div className="row" role="group" aria-label="Worlds">
            {samples.data?.map((sample) => (
              <Button key={sample.id} onClick={() => load.mutate(() => loadSample(sample))}>
                {sample.name}
              </Button>
            ))}
            <FileButton accept=".xml,text/xml" onFile={(file) => load.mutate(() => loadFile(file))}>
              Open a file
            </FileButton>
          </div>
          <ErrorNote error={load.error ?? samples.error} />
          <Button
            look="primary"
            unavailable={empty || broken === true || creation.isPending}
            onClick={() => creation.mutate()}
          >
            Play this world
          </Button>
          <ErrorNote error={creation.error} />
        </aside>
        <section className="stack" aria-label="Editor">
          <XmlEditor
            ref={editor}
            initialText={draft.text}
            marks={empty ? NO_MARKS : check.data}
            onChange={(text) => keep({ text, name: draft.name })}
          />
          {!empty && <Problems check={check} onLine={(line) => editor.current?.goToLine(line)} />}
        </section>
      </div>
    </Page>
  );
}
