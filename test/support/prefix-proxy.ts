import { once } from 'node:events';
import { createServer, request } from 'node:http';

/** A proxy on loopback that serves `target` under `prefix`, and adds `headers` to each request. */
export async function startPrefixProxy(target, prefix, headers = {}) {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    const options = {
      method: incoming.method,
      headers: { ...incoming.headers, ...headers },
      agent: false,
    };
    const forwarded = request(target + incoming.url.slice(prefix.length), options, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}${prefix}`,
    close: () => proxy.close().closeAllConnections(),
  };
}
