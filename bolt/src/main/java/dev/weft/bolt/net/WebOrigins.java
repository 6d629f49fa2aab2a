package dev.weft.bolt.net;

import io.netty.util.NetUtil;

import org.jspecify.annotations.Nullable;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Keeps the web pages that a user happens to visit away from a server on that user's machine.
///
/// A browser lets any page open a WebSocket to loopback, or post to it, but names the page in `Origin`. With DNS
/// rebinding the page's own host name leads to loopback, so the origins agree, but then `Host` shows that name.
///
/// @param allowed the other origins that are let in, such as `http://localhost:3000`
public record WebOrigins(Set<String> allowed) {
    private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://[^/?#*\\s]+");
    private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[^:\\[\\]]+)(?::\\d+)?");

    /// @throws IllegalArgumentException for what is not an origin
    public WebOrigins {
        allowed = allowed.stream().map(WebOrigins::normalize).collect(Collectors.toUnmodifiableSet());
    }

    /// Why a request with these headers is to be refused, or null if it is let in. The reason quotes neither.
    ///
    /// @param passwordRequired if so the server may go by any name, since a rebound page has no credentials
    public @Nullable String refusal(@Nullable String host, @Nullable String origin, boolean passwordRequired) {
        String name = host == null ? "" : host.toLowerCase(Locale.ROOT);
        if (!passwordRequired && !isLoopback(name)) {
            return "Without a password Weft answers only to localhost, 127.0.0.1 or [::1]. Use one of them, or set WEFT_PASSWORD.";
        }
        String page = origin == null ? null : origin.toLowerCase(Locale.ROOT);
        if (page == null || page.equals("http://" + name) || page.equals("https://" + name) || allowed.contains(page)) {
            return null;
        }
        return "The page's origin is not allowed. Name it in --allow-origin.";
    }

    /// It asks no name server.
    private static boolean isLoopback(String host) {
        Matcher parts = HOST.matcher(host);
        if (!parts.matches()) {
            return false;
        }
        var address = NetUtil.createInetAddressFromIpAddressString(parts.group(1));
        return address != null ? address.isLoopbackAddress() : parts.group(1).equals("localhost");
    }

    private static String normalize(String given) {
        String origin = given.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
        if (!ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException(
                    "'"
                            + given
                            + "' is not an origin. Write a scheme, a host and perhaps a port, as in http://localhost:3000.");
        }
        return origin.replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
    }
}
