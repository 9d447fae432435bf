import { isolateHistory } from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Line } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
} from 'react';
import type { Issue } from '../../api/types';
import { editorSetup } from './editor-setup';

export interface Mark extends Issue {
  severity: 'error' | 'warning';
}

export interface EditorHandle {
  /** An edit like any other, so it can be undone. */
  replaceText: (text: string) => void;
  goToLine: (line: number) => void;
}

interface Props {
  ref: Ref<EditorHandle>;
  initialText: string;
  onChange: (text: string) => void;
  /** While undefined, the last marks stay, and move with the text. */
  marks: Mark[] | undefined;
}

function lineOf({ state: { doc } }: EditorView, line: number | null): Line {
  return doc.line(Math.min(line ?? 1, doc.lines));
}

export function XmlEditor({ ref, initialText, onChange, marks }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const textAtStart = useEffectEvent(() => initialText);

  useEffect(() => {
    if (!host.current) return;
    // Outside a shadow root CodeMirror adds a <style>, which the content security policy refuses.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) changed(state.doc.toString());
    });
    const extensions = [editorSetup, listener];
    const view = new EditorView({ root, parent: root, doc: textAtStart(), extensions });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (!view || !marks) return;
    const diagnostics = marks.map(({ line, message, severity }): Diagnostic => {
      const { to, text } = lineOf(view, line);
      return { from: to - text.trimStart().length, to, message, severity };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [marks]);

  useImperativeHandle(ref, () => ({
    replaceText: (insert) => {
      const view = editor.current;
      const changes = { from: 0, to: view?.state.doc.length, insert };
      view?.dispatch({
        changes,
        annotations: isolateHistory.of('full'),
        selection: { anchor: 0 },
        scrollIntoView: true,
      });
    },
    goToLine: (line) => {
      const view = editor.current;
      view?.dispatch({ selection: { anchor: lineOf(view, line).from }, scrollIntoView: true });
      view?.focus();
    },
  }));

  return <div ref={host} className="xml-editor" />;
}
