/** OpenAI's last event repeats the request's instructions and tools, so it can be long. */
const TAIL_CHARACTERS = 2 ** 18;

export interface WatchedBody {
  /** The end of what has been read so far. */
  tail: string;
  /** Why reading it failed, if it did. */
  error?: unknown;
}

/**
 * Records what the agent reads from `response.body`. Cloning the response instead would keep the
 * connection open after the agent has cancelled.
 */
export function watchBody(response: Response): WatchedBody {
  const watched: WatchedBody = { tail: '' };
  const decoder = new TextDecoder();
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  // Locked only at the first read, so that `response.text()` still works.
  const source = () => {
    const body: unknown = Reflect.get(Object.getPrototypeOf(response) as object, 'body', response);
    return (reader ??= (body as ReadableStream<Uint8Array>).getReader());
  };
  if (!(response.body instanceof ReadableStream) || Object.hasOwn(response, 'body')) return watched;

  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await source()
          .read()
          .catch((error: unknown) => {
            watched.error = error;
            throw error;
          });
        if (done) {
          controller.close();
          return;
        }
        watched.tail += decoder.decode(value, { stream: true });
        if (watched.tail.length > 2 * TAIL_CHARACTERS)
          watched.tail = watched.tail.slice(-TAIL_CHARACTERS);
        controller.enqueue(value);
      },
      cancel: (reason) => source().cancel(reason),
    },
    { highWaterMark: 0 },
  );
  Object.defineProperty(response, 'body', { value: body, configurable: true });
  return watched;
}
