/** Not randomUUID(), which a host without HTTPS lacks. */
export function freshName(): string {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return [...words].map((word) => word.toString(36)).join("-");
}
