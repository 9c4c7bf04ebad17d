package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** IPv4 networks in CIDR form. */
final class Subnets {
    private static final Pattern CIDR =
            Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})/([12]?\\d|3[0-2])");

    private Subnets() {}

    /** False unless both are networks. */
    static boolean isOutside(@Nullable String subnet, @Nullable String network) {
        Matcher inner = CIDR.matcher(requireNonNullElse(subnet, ""));
        Matcher outer = CIDR.matcher(requireNonNullElse(network, ""));
        if (!inner.matches() || !outer.matches()) {
            return false;
        }
        int hostBits = Integer.SIZE - Integer.parseInt(outer.group(5));
        return address(inner) >> hostBits != address(outer) >> hostBits;
    }

    private static long address(Matcher cidr) {
        long address = 0;
        for (int octet = 1; octet <= 4; octet++) {
            address = (address << 8) + Integer.parseInt(cidr.group(octet));
        }
        return address;
    }
}
