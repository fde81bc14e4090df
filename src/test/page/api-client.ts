// Compiled, never run: a client generated from openapi.json may leave out whatever has a default.
import createClient from "openapi-fetch";
import type { paths } from "./node_modules/.cache/parlor-api.js";

const client = createClient<paths>();

await client.POST("/api/games", { body: { game: "connect4" } });
await client.POST("/api/tournaments", { body: { name: "Cup", game: "connect4", format: "swiss" } });
await client.POST("/bot/register", { body: { team: "club", name: "rook" } });
await client.POST("/bot/challenge", { body: { team: "house", name: "greedy" } });
await client.POST("/bot/seeks", { body: {} });

// @ts-expect-error The game has no default.
await client.POST("/api/games", { body: {} });
