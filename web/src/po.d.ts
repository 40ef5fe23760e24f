/** vite.config.ts makes a module of a catalogue. */
declare module "*.po" {
  const translations: Record<string, string>;
  export default translations;
}
