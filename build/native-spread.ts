import type { Plugin } from 'vite';

/**
 * The Word library ships compiled for old engines, with a slow stand-in for object spread that takes a tenth of a
 * report's time. Its first argument is always a new object, so `Object.assign` does the same.
 */
export function nativeSpread(): Plugin {
  return {
    name: 'native-spread',
    transform: {
      filter: { id: /node_modules[\\/]docx[\\/]/ },
      handler: (code) => code.replace(/(?<!function )\b_objectSpread2\(/g, 'Object.assign('),
    },
  };
}
