import './styles/index.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { isPassing } from './api/client';
import { App } from './app/App';

// The server may be on this machine or this network, so requests go out even when "offline".
const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      // Definitions and seats never change. A query for something that does says so.
      staleTime: Infinity,
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    mutations: { networkMode: 'always' },
  },
});

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
