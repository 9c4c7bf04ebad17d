package dev.faultline.history.web;

/** Who may use the server. */
public sealed interface Access {
    /** Anyone on this machine. */
    record Loopback() implements Access {}

    /** Anyone who gets through, because a proxy in front authenticates. */
    record Proxy() implements Access {}

    /** Anyone who has the token. */
    record Token(String secret) implements Access {
        public static final int SHORTEST = 16;

        @Override
        public String toString() {
            return "Token";
        }
    }
}
