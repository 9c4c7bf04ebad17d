package dev.faultline.history.web;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;

/** Conditional requests, which make the page's polling nearly free. */
final class Versions {
    private Versions() {}

    /** Answers 304 if the client has this version. Proxies that compress make a tag weak, so it is looked for as a part. */
    static boolean isCurrent(Context context, String version) {
        String tag = '"' + version + '"';
        context.header("ETag", tag);
        boolean current =
                requireNonNullElse(context.header("If-None-Match"), "").contains(tag);
        if (current) {
            context.status(304);
        }
        return current;
    }
}
