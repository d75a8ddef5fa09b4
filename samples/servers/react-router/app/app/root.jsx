import { Links, Outlet, Scripts } from 'react-router';
import './app.css';

export default function App() {
  return (
    <html lang="en">
      <head><Links /></head>
      <body><Outlet /><Scripts /></body>
    </html>
  );
}
