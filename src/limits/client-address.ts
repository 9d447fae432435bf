import ipaddr from 'ipaddr.js';

/** Some proxies forward the client's port as well. */
const WITH_PORT = /^\[(.+)\]|^([\d.]+):\d+$/;

/**
 * Names the client that limits count against: an IPv4 address, or the /64 network of an IPv6 one.
 * A socket that was reset has no address.
 */
export function clientOf(ip = ''): string {
  if (!ip.includes(':')) return ip;
  const address = WITH_PORT.exec(ip)?.slice(1).join('') ?? ip;
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.IPv6.parse(address);
  if (parsed.isIPv4MappedAddress()) return parsed.toIPv4Address().toString();
  return new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0]).toString();
}
