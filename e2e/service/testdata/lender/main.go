// Command lender uses the API through a client that oapi-codegen generates from openapi.yaml into ./api. It prints
// what it learns of one loan.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"mime/multipart"
	"net/http"
	"os"

	"lender/api"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	server, key, path, ctx := os.Args[1], os.Args[2], os.Args[3], context.Background()
	c := must(api.NewClientWithResponses(server,
		api.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
			r.Header.Set("Authorization", "Bearer "+key)
			return nil
		})))
	upload := func() *api.UploadResponse {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		must(must(form.CreateFormFile("file", "deed.pdf")).Write(must(os.ReadFile(path))))
		for name, value := range map[string]string{"reference": "loan-1", "deposit": "22억", "price": "26억"} {
			must(0, form.WriteField(name, value))
		}
		must(0, form.Close())
		return must(c.UploadWithBodyWithResponse(ctx, &api.UploadParams{IdempotencyKey: new("once")},
			form.FormDataContentType(), &body))
	}
	id := upload().JSON202.Data.JobId
	fmt.Println("repeat", upload().JSON200.Data.JobId == id)
	must(c.StreamJobWithResponse(ctx, id, nil))

	job := must(c.GetJobWithResponse(ctx, id, nil))
	fmt.Println("job", *job.JSON200.Data.Reference, job.JSON200.Data.Result.SafetyLevel)
	for _, finding := range job.JSON200.Data.Result.Findings {
		if finding.Id == "payout_shortfall" {
			fmt.Println("deposit", *finding.Figures.Deposit)
		}
	}
	// The test compares the two, to show that the types lose nothing.
	must(0, os.WriteFile("sent.json", job.Body, 0o600))
	must(0, os.WriteFile("typed.json", must(json.Marshal(job.JSON200)), 0o600))

	danger := api.ListJobsParamsSafetyLevel("DANGER")
	list := must(c.ListJobsWithResponse(ctx, &api.ListJobsParams{SafetyLevel: &danger, Reference: new("loan-1")}))
	fmt.Println("listed", len(list.JSON200.Data.Items))
	fmt.Println("boxes", len(must(c.BrokerStatementWithResponse(ctx, id, nil)).JSON200.Data.Boxes))
	for _, record := range must(c.ListAuditWithResponse(ctx, &api.ListAuditParams{JobId: &id})).JSON200.Data.Items {
		if record.Action == "completed" {
			fmt.Println("traced", *record.SafetyLevel, len(*record.Files))
		}
	}
	delivery := must(c.ListDeliveriesWithResponse(ctx, nil)).JSON200.Data.Items[0]
	fmt.Println("event", delivery.Event.Type,
		must(c.RedeliverWithResponse(ctx, delivery.DeliveryId)).JSON202.Data.State)
	fmt.Println("keys", len(must(c.GetOrganisationWithResponse(ctx)).JSON200.Data.Keys))
	must(c.DeleteJobWithResponse(ctx, id, nil))
	fmt.Println("gone", must(c.GetJobWithResponse(ctx, id, nil)).JSON404.Code)
}
