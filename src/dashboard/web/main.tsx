import { render } from 'preact';
import { PAGE_ELEMENT } from '../api.ts';

render(<h1>Comet</h1>, document.getElementById(PAGE_ELEMENT) ?? document.body);
