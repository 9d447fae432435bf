import { decimal, named, text } from '../../../http/contract/shapes.js';

export const rpgValue = named('RpgValue', {
  description: 'What an element holds: a number, text or nothing.',
  anyOf: [decimal.schema, text.schema, { type: 'null' }],
});
