import './contract/schema-messages';
import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { evlux } from './state/scripting';
import { startUp } from './state/startup';
import { App } from './ui/shell/App';
import './ui/theme.css';

window.evlux = evlux;
startUp();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
