import style from './style.css';

console.log(style);
