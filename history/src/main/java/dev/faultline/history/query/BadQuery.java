package dev.faultline.history.query;

import dev.faultline.schemas.Texts;

/** A parameter of a query is wrong. The API and the command line call their parameters by the same names. */
public final class BadQuery extends RuntimeException {
    private final String parameter;

    public BadQuery(String parameter, String problem) {
        super(parameter + " " + problem);
        this.parameter = parameter;
    }

    static BadQuery of(String parameter, String value, String expected) {
        return new BadQuery(parameter, "is '" + Texts.shorten(value, 80) + "', which is not " + expected);
    }

    public String parameter() {
        return parameter;
    }
}
