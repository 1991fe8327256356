import { mount } from 'svelte';
import App from './App.svelte';
import { clients } from './state/clients.svelte.ts';
import { companion } from './state/companion.svelte.ts';
import './theme.css';
import './controls.css';

mount(App, { target: document.body });
document.getElementById('starting')?.remove();
clients.listen();
companion.resume();
