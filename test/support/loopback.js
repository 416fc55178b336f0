// Keeps tests off the network. Plain JavaScript, so that child processes can load it through NODE_OPTIONS.
import { Socket } from 'node:net';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/;
const GUARDED = Symbol.for('foreshock.loopback');

/** Wraps `Socket.prototype.connect`, through which fetch, http, tls and pg all dial. */
export function loopbackOnly(connect) {
  function guarded(...args) {
    const [first, second] = Array.isArray(args[0]) ? args[0] : args;
    const host = (typeof first === 'object' ? first.host : typeof second === 'string' && second) || 'localhost';
    if (LOOPBACK.test(host)) return connect.apply(this, args);
    process.nextTick(() => this.destroy(new Error(`Tests may reach loopback only, not ${host}`)));
    return this;
  }
  return Object.assign(guarded, { [GUARDED]: true });
}

if (!Socket.prototype.connect[GUARDED]) {
  Socket.prototype.connect = loopbackOnly(Socket.prototype.connect);
  if (!process.env.NODE_OPTIONS?.includes(import.meta.url)) {
    process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=${import.meta.url}`.trim();
  }
  // Git dials through curl, which gives up on a proxy of an unknown kind before it opens a socket.
  process.env.http_proxy = process.env.https_proxy = 'refused://loopback-only';
  process.env.no_proxy = '127.0.0.1,localhost,::1';
  process.env.DO_NOT_TRACK = '1';
}
