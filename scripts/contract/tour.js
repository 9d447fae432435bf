import { exampleBodies, operationsOf } from './operations.js';

/**
 * Calls every operation with each of its examples, as a reader of Swagger UI would: only ids and
 * tokens come from earlier answers. It knows no game by name.
 *
 * `send(operation, {id, token, body})` makes one call, and resolves with `{status, body}`.
 */
export async function tour(contract, adminKey, send) {
  const unvisited = new Set(operationsOf(contract));

  async function visit(operation, { id, hostToken } = {}) {
    unvisited.delete(operation);
    const [scheme] = Object.keys(operation.security[0] ?? {});
    const token = { gameToken: hostToken, adminKey }[scheme];
    const [success] = Object.keys(operation.responses);
    const bodies = exampleBodies(operation);
    const answers = [];
    for (const body of bodies.length > 0 ? bodies : [undefined]) {
      const answer = await send(operation, { id, token, body });
      if (String(answer.status) !== success) {
        const said = `${answer.status} ${JSON.stringify(answer.body)}`;
        throw new Error(`The example of ${operation.operationId} got ${said}`);
      }
      answers.push(answer.body);
    }
    return answers;
  }

  for (const create of [...unvisited].filter(({ responses }) => responses[201])) {
    const created = await visit(create);
    const own = [...unvisited].filter((operation) => needsIdFrom(create, operation));
    for (const operation of own.sort((a, b) => stageOf(a) - stageOf(b))) {
      const { id, game, tokens } = operation.path.endsWith('/join')
        ? created.find((answer) => answer.game.status === 'waiting')
        : created[0];
      await visit(operation, { id: id ?? game.id, hostToken: tokens?.host });
    }
  }
  for (const operation of unvisited) await visit(operation);
}

function needsIdFrom(create, { path, parameters }) {
  const id = parameters.find(({ name }) => name === 'id');
  return path.startsWith(`${create.path}/{id}`) && (id.example ?? id.schema.example) === undefined;
}

/** Play, look, leave, read the stream (which ends only with its game), delete. */
function stageOf({ method, path }) {
  if (method === 'DELETE') return 4;
  if (path.endsWith('/stream')) return 3;
  if (path.endsWith('/resign')) return 2;
  return method === 'GET' ? 1 : 0;
}
