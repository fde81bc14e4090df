/* global SwaggerUIBundle */
// With a validator's address, Swagger UI would send ours to it.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", validatorUrl: null, deepLinking: true });
