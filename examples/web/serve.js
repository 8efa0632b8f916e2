// Serves a built page on the loopback address, and prints its address.
// usage: node serve.js [PORT [FOLDER]]     by default port 8080, or a free one if that is taken, and dist
import console from 'node:console';
import { createServer } from 'node:http';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import sirv from 'sirv';

const [port, folder = fileURLToPath(new URL('dist', import.meta.url))] = process.argv.slice(2);
if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
    console.error(`The port must be a number from 0 to 65535, not "${port}".`);
    process.exit(2);
}

// sirv lists the folder once, and looks each request up in that list.
const server = createServer(sirv(folder, { etag: true, maxAge: 0 }));
server.on('listening', () =>
    console.log(`The walkthrough is at http://${server.address().address}:${server.address().port}/`),
);
server.on('error', (error) => {
    if (error.code === 'EADDRINUSE' && port === undefined) return server.listen(0, '127.0.0.1');
    console.error(`Cannot serve the page: ${error.message}`);
    process.exit(1);
});
server.listen(Number(port ?? 8080), '127.0.0.1');
