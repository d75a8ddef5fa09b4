import { index, route } from '@react-router/dev/routes';

export default [index('routes/home.jsx'), route('trains/:id', 'routes/train.jsx')];
