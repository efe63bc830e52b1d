import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { openSample } from './state/opening';
import { SAMPLES } from './state/samples';
import { evlux } from './state/scripting';
import { detach } from './state/store';
import { App } from './ui/shell/App';
import './ui/theme.css';

window.evlux = evlux;
detach(openSample(SAMPLES[0]));

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
