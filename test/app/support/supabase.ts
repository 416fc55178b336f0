import { App, generateApiKey, setExperimental } from '@supabase/lite';
import { createPgliteConnection } from '@supabase/lite/pglite';
import { createClient } from '@supabase/supabase-js';
import { afterAll } from 'vitest';
import WebSocket from 'ws';
import { startServer } from '../../../src/app/web/server.ts';

/** The makers' own small Supabase, on loopback, with its objects in memory. */
export async function startSupabase() {
  setExperimental('storage', true);
  const [secretKey, publicKey] = [(await generateApiKey('secret')).key, (await generateApiKey('publishable')).key];
  const connection = await createPgliteConnection();
  const auth = {
    enabled: true,
    jwt_secret: 'a secret that only this test knows',
    secret_key: secretKey,
    publishable_key: publicKey,
  };
  const app = new App({ connection, auth, storage: { enabled: true } });
  const objects = new Map();
  app._storageAdapter = {
    async uploadObject(bucket, key, version, content, mimetype, cacheControl) {
      const body = Buffer.from(await new Response(content).arrayBuffer());
      const metadata = { size: body.length, contentLength: body.length, mimetype, cacheControl, eTag: `"${version}"` };
      objects.set(`${bucket}/${key}`, { body, metadata, httpStatusCode: 200 });
      return metadata;
    },
    getObject: async (bucket, key) => objects.get(`${bucket}/${key}`),
    async deleteObject() {},
    async deleteObjects() {},
  };
  await app.init();
  await app.ensureSystemSchema();
  const server = await startServer({ fetch: (request) => app.fetch(request, { peerAddress: null }) }, '127.0.0.1', 0);
  afterAll(() => server.close().then(() => connection.close()));
  const client = (key: string) => createClient(server.url, key, { realtime: { transport: WebSocket } });
  return { url: server.url, secretKey, publicKey, client };
}
