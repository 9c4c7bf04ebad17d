package dev.faultline.collector.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.collector.Read;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Authorization: Bearer s3cr3t.value",
                "\"Authorization\":[\"Basic s3cr3t\"]",
                "token eyJhbGciOiJSUzI1NiJ9.s3cr3t.signature expired",
                "conf=\"{\\\"k8s_auth_token\\\": \\\"s3cr3t\\\"}\"",
                "kubeadm join cp:6443 --token s3cr3t.0123456789abcdef",
                "bad token id s3cr3t.0123456789abcdef",
                "password=s3cr3t next",
                "password: s3cr3t",
                "{Name:SECRET_KEY_BASE,Value:two words s3cr3t,ValueFrom:nil}",
                "DB_PASSWORD_PROD=s3cr3t",
                "secret=s3cr3t",
                "dbPass=s3cr3t",
                "Server=db;Pwd=s3cr3t",
                "PASSWORD => \"s3cr3t\"",
                "password=a&s3cr3t",
                "{\"password\":\"a\\\"s3cr3t\"}",
                "[\"--password\",\"s3cr3t\"]",
                "app:s3cr3t@tcp(db:3306)/shop",
                "postgres://app:a/s3cr3t@db",
                "curl -u admin:s3cr3t https://x",
                "mysql -u root -ps3cr3t",
                "Cookie: session=s3cr3t",
                "https://hooks.slack.com/services/T1/B1/s3cr3t",
                "DB_PASSWORD: 'my s3cr3t'",
                "{Name:DB_PASSWORD,Value:s3cr3t,ValueFrom:nil}",
                "aws_secret_access_key = s3cr3t/K7MDENG",
                "https://admin:s3cr3t@registry.example/v2",
                "postgres://admin:p@s3cr3t@db/shop",
                "https://blob.example/x?se=2026&sig=s3cr3t&sp=r",
                "-----BEGIN RSA PRIVATE KEY-----\\nMIIs3cr3t\\n-----END RSA PRIVATE KEY-----",
                "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n\ns3cr3t==\n-----END PRIVATE KEY-----"
            })
    void secretsAreRemoved(String text) {
        assertThat(String.join("\n", Read.text(text).messages()))
                .doesNotContain("s3cr3t")
                .contains(Redactor.MARK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "failed to fetch anonymous token: unexpected status: 401 Unauthorized",
                "failed to fetch token: Post \"https://10.96.0.1/api\": connection refused",
                "invalid username/password: unauthorized: access denied",
                "[invalid bearer token, service account token has expired]",
                "secret \"db-password\" not found",
                "secret=\"shop/db\" https://registry:5000/v2/shop@sha256:ab",
                "image registry.example/shop@sha256:5e1f0c9a7b3d5e1f0c9a7b3d5e1f0c9a7b3d5e1f0c9a7b3d5e1f0c9a7b3d5e1f",
                "Server rejected event \"worker.17a2b3c4d5e6f7a8\""
            })
    void theWordsThatADiagnosisNeedsStay(String text) {
        assertThat(Redactor.redact(text)).isEqualTo(text);
    }
}
