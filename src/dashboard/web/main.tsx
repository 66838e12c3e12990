import { render } from 'preact';
import { PAGE_ELEMENT } from '../api.ts';
import { App } from './app.tsx';
import './styles/index.css';

const element = document.getElementById(PAGE_ELEMENT);
if (element) render(<App />, element);
