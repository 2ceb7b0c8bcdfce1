// Lenient `format` checks for tool arguments. A provider passes on whatever its model wrote, and
// real tools accept more than the RFCs allow, so these reject only what is plainly wrong.

const DAY = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`([01]?\d|2[0-3]):[0-5]\d(:([0-5]\d|60)([.,]\d+)?)? ?(Z|[+-]\d\d(:?\d\d)?)?`;
const AMOUNTS = (units: string) => String.raw`(\d+([.,]\d+)?[${units}])*`;

function matching(source: string): (text: string) => boolean {
  const pattern = new RegExp(`^(${source})$`, 'i');
  return (text) => pattern.test(text);
}

const isDateTime = matching(`${DAY}([T ]${TIME})?`);
const isUrl = (text: string) => URL.canParse(text);
const isAnything = () => true;

/** These replace the validator's own checks of the same formats. */
export const TOOL_FORMATS: Record<string, (text: string) => boolean> = {
  // Rejects a day such as February 30, which Date rolls over into the next month.
  'date-time': (text) =>
    isDateTime(text) && new Date(text.slice(0, 10)).getUTCDate() === Number(text.slice(8, 10)),
  time: matching(TIME),
  // Protocol Buffers write a duration as `3.5s`.
  duration: matching(String.raw`-?P(?=.*\d)${AMOUNTS('YMWD')}(T${AMOUNTS('HMS')})?|-?\d+(\.\d+)?s`),
  email: matching(String.raw`[^\s@]+@[^\s@]+`),
  uuid: matching(String.raw`(urn:uuid:)?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}`),
  hostname: matching(String.raw`[^\s/:@]+`),
  uri: isUrl,
  url: isUrl,
  iri: isUrl,
  'uri-reference': isAnything,
  'iri-reference': isAnything,
  regex: isAnything,
};
