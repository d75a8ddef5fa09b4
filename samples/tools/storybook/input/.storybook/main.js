import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const framework = dirname(createRequire(process.argv[1]).resolve('@storybook/html-vite/package.json'));

export default { stories: ['../*.stories.js'], framework, core: { disableTelemetry: true } };
