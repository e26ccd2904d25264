import { CookieJar } from "tough-cookie";
import type { Transport } from "./transport.ts";

const cookieName = (pair: string): string | undefined => pair.split("=")[0];

/** A browser's request and the jar often both have a cookie of one name. The request's own then wins. */
function mergeCookies(own = "", stored = ""): string {
  const ownNames = own.split(/;\s*/).map(cookieName);
  const others = stored.split("; ").filter((pair) => !ownNames.includes(cookieName(pair)));
  return [own, ...others].filter(Boolean).join("; ");
}

/** Keeps a jar in memory for each of the operator's origins, so that one board cannot set another's cookies. */
export function withCookies(send: Transport): Transport {
  const jars = new Map<string, CookieJar>();

  return async (request, origin, options) => {
    const stored = jars.get(origin)?.getCookieStringSync(request.url);
    const cookie = stored && mergeCookies(request.headers?.cookie, stored);
    const requestWithCookies = cookie ? { ...request, headers: { ...request.headers, cookie } } : request;
    const reply = await send(requestWithCookies, origin, options);

    for (const setCookie of reply.headers["set-cookie"]?.split("\n") ?? []) {
      const jar = jars.get(origin) ?? new CookieJar();
      jars.set(origin, jar);
      jar.setCookieSync(setCookie, request.url, { ignoreError: true });
    }
    return reply;
  };
}
