import './style.css';

document.querySelector('main').textContent = await (await fetch('/api/about')).text();
