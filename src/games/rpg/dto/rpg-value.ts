import { named } from '../../../http/contract/shapes.js';

export const rpgValue = named('RpgValue', {
  description: 'What an element holds: a number, text or nothing.',
  type: ['number', 'string', 'null'],
});
