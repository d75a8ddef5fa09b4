import { DatabaseSync } from 'node:sqlite';
import { fileURLToPath } from 'node:url';
import { price } from '@shop/money';
import Koa from 'koa';
import serve from 'koa-static';

const db = new DatabaseSync('orders.db');
db.exec('CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY)');

const app = new Koa();
app.use(serve(fileURLToPath(new URL('../../web/dist', import.meta.url))));
app.use((ctx) => {
  if (ctx.method === 'POST') {
    db.exec('INSERT INTO orders DEFAULT VALUES');
    ctx.status = 201;
  } else if (ctx.path === '/orders') {
    ctx.body = `${db.prepare('SELECT count(*) AS n FROM orders').get().n} order`;
  } else {
    ctx.body = [price(Number(ctx.path.split('/')[2])), globalThis.tracing, process.env.OWNER].join(', ');
  }
});
app.listen(Number(process.env.PORT), process.env.HOST);
