// The codes, class names and phrases by which providers, SDKs and proxies say what went wrong.

const anyOf = (...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** Out-of-credit messages that only a model provider sends, so they count with any status. */
export const NO_CREDIT = anyOf(
  /insufficient_quota|credit_balance_exhausted|billing_(hard_limit_reached|not_active)/,
  /(organization|project|api_key|enforced|contract)_(spend|usage)_limit_(exceeded|reached)/,
  /linked_(billing_required|organization_billing)|prepayment credits are depleted/,
  /credit balance is too low|reached your specified (\w+ )?API usage limits/,
  // LiteLLM and its proxy
  /budget has been exceeded!.{0,200}current cost|ExceededBudget:/,
);

/**
 * These count only with status 403 or 429, since a shop's tools may say them too. The word
 * "billing" is not enough: it is in Gemini's and Groq's messages for an ordinary rate limit.
 */
export const NO_CREDIT_IN_REFUSAL = anyOf(
  /billing_(error|disabled)|budget_exceeded|exceeded_current_quota/,
  /insufficient (account )?(balance|credits)|(out of|no|all available) credits/,
  /(exceeded|reached) (its|your|the) ([\w-]+ ){0,3}spend(ing)? (cap|limit)/,
  /requires billing to be enabled|INVALID_PAYMENT_INSTRUMENT/,
  // Gemini's way to say that the plan does not include the model.
  /quota exceeded for metric: \S+ limit: 0\b/,
);

/**
 * OpenAI's out-of-credit message. Gemini sends the same words for a rate limit, but also matches
 * `GOOGLE`.
 */
export const QUOTA_EXCEEDED = /exceeded your current quota, please check your plan and billing/i;
export const GOOGLE = /RESOURCE_EXHAUSTED|ResourceExhausted|google|gemini/i;

/** A payment service's 402, which is about a customer's card and not about our account. */
export const CARD_DECLINED = /card_error|card_declined|CardError/;

/** A 429 for a request that is too large, which waiting will not fix. */
export const TOO_LARGE = /request[ _]too[ _]large|tokens must be reduced|message larger than max/i;

export const PAYMENT_REQUIRED = /payment required|(code|status|error)\W{1,3}402\b/i;

export const WRONG_KEY = anyOf(
  /invalid_api_key|authentication_?error|incorrect API key|API key not valid|invalid x-api-key/,
  /missing credentials|api_key client option must be set|UnrecognizedClientException/,
  /(error code|status( code)?|HTTP(\/[\d.]+| error)?|returned error):? 40[13]\b/,
);

export const NO_ANSWER_CODE =
  /^(E(CONN(REFUSED|RESET|ABORTED)|TIMEDOUT|NOTFOUND|AI_AGAIN|(HOST|NET)UNREACH)|UND_ERR_(SOCKET|(CONNECT|HEADERS|BODY)_TIMEOUT)|ERR_HTTP2_(STREAM_(CANCEL|ERROR)|SESSION_ERROR)|ERR_(SSL|TLS)_\w+|\w*CERT_\w+|\w+_CERT|UNABLE_TO_(VERIFY|GET_ISSUER)\w+)$/;

export const NO_ANSWER_CLASS = new RegExp(
  `^(${[
    // OpenAI's and Anthropic's SDKs, and LiteLLM
    'API(Connection|Timeout|ConnectionTimeout)Error',
    // httpx, requests, urllib3 and botocore
    '(Connect|Read|Write)Timeout(Error)?|(Connect|Network|RemoteProtocol|Proxy)Error',
    '(Endpoint|Proxy)ConnectionError|ConnectionClosedError|ChunkedEncodingError',
    // aiohttp and the standard library
    'Client(Connector|HttpProxy|Payload)Error|Server(Disconnected|Timeout)Error',
    'SSLError|RemoteDisconnected|IncompleteRead',
    // Bedrock's "retry your request" in the middle of a stream
    '[Mm]odel(StreamError|Timeout)Exception',
  ].join('|')})$`,
);

/** Messages of clients that report a failed connection with no code or class. */
export const NO_ANSWER_MESSAGE = anyOf(
  /(^|: )fetch failed( sending request)?$|^stream has been aborted$/,
  /^(request )?timed out\.?$|^the read operation timed out$|^tunnel connection failed/,
  // urllib3, under botocore's streams
  /^response ended prematurely|^\(?.?connection broken: /,
  // The AWS SDK for JavaScript
  /http2 request did not get a response|^truncated event message|^stream timed out because/,
);

/** How a failed connection reads in a log, or in the 5xx of a gateway that could not pass a call on. */
export const NO_ANSWER_TEXT = anyOf(
  /ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|getaddrinfo|fetch failed/,
  /connection (refused|error\b)|API(Connection|Timeout)Error|\bConnect(ion)?(Error|Timeout)/,
  /(failed to|could not|couldn't|cannot|unable to) (connect|resolve)|no connection established/,
  /no such host|(name|DNS) resolution|name or service not known|network is unreachable/,
  /certificate[ _]verif|self.signed cert|certificate has expired|SSL certificate|handshake/,
  /ERR_(DNS|CONNECT|SECURE_CONNECT)_FAIL|tunnel connection failed|HTTP Tunneling|CONNECT tunnel failed/,
);

/** AWS sends some of these with status 400, and with none in the middle of a stream. */
export const THROTTLED =
  /^(Throttling|TooManyRequests|ServiceQuotaExceeded|ModelNotReady|ProvisionedThroughputExceeded)Exception$/i;

/** Codes for errors that have no HTTP status, because they arrive in a stream or inside a 200. */
export const RATE_LIMIT_CODE =
  /^(rate_limit_(error|exceeded)|slow_down|too_many_requests|RESOURCE_EXHAUSTED)$/;
export const OVERLOADED_CODE = anyOf(
  /^(overloaded_error|server_is_overloaded|service_unavailable(_error)?)$/,
  /^(api_error|timeout_error|(internal_)?server_error|(ServiceUnavailable|InternalServer)Exception)$/,
);

/** The rate-limit and overload codes that a tool's own error is unlikely to use. */
export const PROVIDER_CODE =
  /^(overloaded_error|rate_limit_error|server_is_overloaded|RESOURCE_EXHAUSTED)$/;

/** The OpenAI Agents SDK's error for a stream that failed, which has the code only in its message. */
export const FAILED_STREAM_CLASS = /^ModelBehaviorError$/;

/**
 * How a busy provider reads in a log. It also tells a busy gRPC UNAVAILABLE from a failed
 * connection.
 */
export const BUSY_TEXT = anyOf(
  /(code|status|error|HTTP(\/[\d.]+)?)\W{1,3}(429|5\d\d)\b|too many requests|RESOURCE_EXHAUSTED/,
  /rate.?limit|throttl|overloaded|high demand|currently unavailable/,
);

/** Mistakes in code, in JavaScript and in Python. */
export const BUG_CLASS =
  /^(Type|Reference|Syntax|Range|Assertion|Name|Attribute|Lookup|Import)Error$/;
