import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { Fare } from '@/fares';
import { Page } from './page';

const app = new Hono();
app.use('/public/*', serveStatic({ root: './' }));
app.get('/', (c) => c.html(<Page owner={process.env.OWNER} />));
app.get('/fares/:kind', (c) => c.json(Fare[c.req.param('kind') as keyof typeof Fare]));
serve({ fetch: app.fetch, port: Number(process.env.PORT), hostname: process.env.HOST });
