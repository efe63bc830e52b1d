import './contract/schema-messages';
import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { EngineClient } from './state/engine-client';
import { EngineWorker } from './state/engine-worker';
import { takeGpuMark } from './state/gpu-mark';
import { Renderer } from './state/renderer';
import { evlux } from './state/scripting';
import { provide } from './state/services';
import { backendInAddress, resume, startUp } from './state/startup';
import { App } from './ui/shell/App';
import './ui/theme.css';

const client = new EngineClient({
  ...backendInAddress(),
  lastGpuLock: takeGpuMark(),
  spawn: (...how) => new EngineWorker(...how),
  resume,
});
provide({ client, renderer: new Renderer(client) });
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
