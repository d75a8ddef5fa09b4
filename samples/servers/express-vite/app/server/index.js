const express = require('express');
const multer = require('multer');
const log = require('pino')({ transport: { target: 'pino-pretty' } });
const { inProject, photos } = require('./settings');

const storage = multer.diskStorage({ destination: photos, filename: (req, file, done) => done(null, file.originalname) });
const app = express();
app.use(express.static(inProject('client', 'dist')));
app.use('/photos', express.static(photos, { fallthrough: false }));
app.get('/api/about', (req, res) => res.send(`${app.get('env')} ${process.env.npm_package_version} ${process.env.OWNER}`));
app.post('/api/photos', multer({ storage }).single('photo'), (req, res) => res.sendStatus(201));
app.get('/{*page}', (req, res) => res.sendFile(inProject('client', 'dist', 'index.html')));
app.use((error, req, res, next) => res.sendStatus(error.status));
app.listen(process.env.PORT, process.env.HOST, () => log.info('listening'));
