/** Who is asking. Commands and queries take one, whichever transport the request came by. */
export interface Principal {
  /** The hash of the bearer token, if there was one. Only its game knows what the token may do. */
  tokenHash: string | null;
  isAdmin: boolean;
  /** The address that limits count against. Null for the server's own work. */
  client: string | null;
}
