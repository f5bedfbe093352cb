openapi: 3.0.3
info:
  title: deedcheck
  version: '1'
  description: >-
    Reads a Korean property registry (등기부등본) and says whether a lease deposit is safe.
    Money is whole won, and "today" is the day in Seoul. Error messages follow Accept-Language (ko or en),
    or else the job's `language`. Later releases add fields, codes and enumerated values, so ignore those you do not know.
security:
  - apiKey: []
  - cookie: []
  - {}
paths:
  /api/deed/upload:
    post:
      operationId: upload
      summary: Start a job
      description: The files are read after the answer, so one that cannot be read gives a FAILED job that says why.
      parameters:
        - $ref: '#/components/parameters/RequestKey'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {$ref: '#/components/schemas/Upload'}
      responses:
        '202':
          description: A new job.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '200':
          description: The same caller sent the same files and options earlier today.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/analyze:
    post:
      operationId: analyze
      summary: Start a job and stream its events
      parameters:
        - $ref: '#/components/parameters/RequestKey'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {$ref: '#/components/schemas/Upload'}
      responses:
        '200':
          description: >-
            Unnamed server-sent events, each with a rising `id:` and one `data:` line that holds an Event.
            Comments are heartbeats. The stream closes after the final event.
          content:
            text/event-stream:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/samples/{file}:
    post:
      operationId: trySample
      summary: Start a job on a made-up registry
      description: It uses no quota and no model, and neither do the jobs that `reanalyze` makes from it.
      parameters:
        - {name: file, in: path, required: true, description: As listed in /samples/samples.json., schema: {type: string}}
        - $ref: '#/components/parameters/RequestKey'
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JobRequest'}
      responses:
        '202':
          description: A new job.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '200':
          description: A job with these options exists.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/allowance:
    get:
      operationId: allowance
      summary: How much of today's quota is left, and how long things are kept
      responses:
        '200':
          description: The caller's.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Allowance'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs:
    get:
      operationId: listJobs
      summary: List the caller's jobs, newest first
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - {name: safetyLevel, in: query, schema: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN]}}
        - {name: status, in: query, schema: {type: string, enum: [PENDING, IN_PROGRESS, COMPLETED, FAILED, CANCELLED]}}
        - {name: reference, in: query, description: 'The whole of it, in the same case.', schema: {type: string}}
        - {name: uniqueNumber, in: query, description: 'A 고유번호, with or without its hyphens.', schema: {type: string}}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/JobList'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}:
    parameters:
      - $ref: '#/components/parameters/JobID'
    get:
      operationId: getJob
      summary: Fetch a job, its readings and its report
      parameters:
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: The job.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Job'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteJob
      summary: Cancel a job if need be, and erase its files, readings and report
      parameters:
        - name: scope
          in: query
          description: >-
            `copy` also erases the caller's other jobs with the same `uniqueNumber` and `viewedAt`, and `home` all in its home or with that
            `uniqueNumber`. Two 발급용 copies of one day are the same only if they share a file. Both take along the jobs that were never read and hold one of their files. `home` also erases the leases on it.
          schema: {type: string, enum: [job, copy, home], default: job}
      responses:
        '200':
          description: It is erased.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Deleted'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/stream:
    get:
      operationId: streamJob
      summary: Stream a job's events, from the first
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: Last-Event-ID, in: header, description: Resume after this event., schema: {type: integer}}
      responses:
        '200':
          description: >-
            Unnamed server-sent events, each with a rising `id:` and one `data:` line that holds an Event.
            Comments are heartbeats. The stream closes after the final event.
          content:
            text/event-stream:
              schema: {type: string}
        '204':
          description: The final event has been seen already.
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/options:
    patch:
      operationId: setOptions
      summary: Change options, until the job is approved
      parameters:
        - $ref: '#/components/parameters/JobID'
        - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TypedOptions'}
      responses:
        '200':
          description: The options as changed.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/JobState'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/approve:
    post:
      operationId: approve
      summary: Let a job with review go on
      description: Holds one unit of the daily quota. If that fails, the job goes on waiting and can be approved again.
      parameters:
        - $ref: '#/components/parameters/JobID'
        - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Approval'}
      responses:
        '200':
          description: Approved.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/JobState'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/cancel:
    post:
      operationId: cancel
      summary: Ask a job to stop
      parameters:
        - $ref: '#/components/parameters/JobID'
      responses:
        '202':
          description: Asked. The stream tells the outcome, since the job may have ended first.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/JobReference'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/reanalyze:
    post:
      operationId: reanalyze
      summary: Start a new job on the same documents
      description: >-
        It inherits the options that were given and the landlord's name, but not `review`. It uses the stored reading,
        unless an older reader made that and the files are still kept.
      parameters:
        - $ref: '#/components/parameters/JobID'
        - $ref: '#/components/parameters/RequestKey'
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JobRequest'}
      responses:
        '202':
          description: A new job.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '200':
          description: A job with these options exists.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/files:
    post:
      operationId: changeFiles
      summary: Start a new job on a job's files, with some added or left out
      description: It inherits as `reanalyze` does, less what was said of the property if the registry turns out to be another home's, and is otherwise an upload. The first job stays as it is.
      parameters:
        - $ref: '#/components/parameters/JobID'
        - $ref: '#/components/parameters/RequestKey'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {$ref: '#/components/schemas/FileChange'}
      responses:
        '202':
          description: A new job.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '200':
          description: A job with these files and options exists.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Accepted'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '408': {$ref: '#/components/responses/Error408'}
        '410': {$ref: '#/components/responses/Error410'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/questions:
    get:
      operationId: questions
      summary: What a job's documents make it worth asking the tenant
      parameters:
        - $ref: '#/components/parameters/JobID'
      responses:
        '200':
          description: The questions.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Questions'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/changes:
    get:
      operationId: changes
      summary: Compare two copies of one registry
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: since, in: query, required: true, description: The job with the earlier copy., schema: {type: string}}
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: What changed.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Changes'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    put:
      operationId: keepChanges
      summary: Compare, and keep the comparison with this job
      description: >-
        It becomes the job's `changes` and counts in its `overallLevel`, in place of any other. `COPY_IS_OLDER` if this job has the older copy.
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: since, in: query, required: true, description: The job with the earlier copy., schema: {type: string}}
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: What changed.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Changes'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/readings/{reading}/pages/{page}:
    get:
      operationId: renderPage
      summary: Render the page that a piece of evidence cites
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: reading, in: path, required: true, schema: {type: integer, minimum: 0}}
        - {name: page, in: path, required: true, schema: {type: integer, minimum: 1}}
        - {name: width, in: query, description: In pixels., schema: {type: integer, minimum: 200, maximum: 2400, default: 1200}}
      responses:
        '200':
          description: The page.
          content:
            image/png:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '410': {$ref: '#/components/responses/Error410'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/files/{file}/thumbnail:
    get:
      operationId: thumbnail
      summary: A small copy of an uploaded image
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: file, in: path, required: true, description: Its place in the job's `files`., schema: {type: integer, minimum: 0}}
      responses:
        '200':
          description: The image, 240 pixels along its longer side.
          content:
            image/jpeg:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '410': {$ref: '#/components/responses/Error410'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/report.pdf:
    get:
      operationId: reportPdf
      summary: The whole report as a PDF
      parameters:
        - $ref: '#/components/parameters/JobID'
        - $ref: '#/components/parameters/Language'
        - {name: mask, in: query, description: Hide third parties as a share link does., schema: {type: boolean}}
        - {name: office, in: query, description: "A broker's office, which heads the first page and adds a line for the client to sign.", schema: {type: string, maxLength: 200}}
      responses:
        '200':
          description: The file.
          content:
            application/pdf:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '501': {$ref: '#/components/responses/Error501'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/broker-statement:
    get:
      operationId: brokerStatement
      summary: A draft of the boxes of the 중개대상물 확인·설명서
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: format, in: query, schema: {type: string, enum: [json, text], default: json}}
      responses:
        '200':
          description: The draft.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Statement'}
            text/plain:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/shares:
    post:
      operationId: createShare
      summary: Make a link to a read-only, masked report
      parameters:
        - $ref: '#/components/parameters/JobID'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ShareRequest'}
      responses:
        '201':
          description: The link. Its `url` is never shown again.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Share'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      operationId: listShares
      summary: List the live links of a job and of the rest of its home
      parameters:
        - $ref: '#/components/parameters/JobID'
      responses:
        '200':
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {type: array, items: {$ref: '#/components/schemas/Share'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/jobs/{id}/shares/{share}:
    delete:
      operationId: revokeShare
      summary: Revoke a link
      parameters:
        - $ref: '#/components/parameters/JobID'
        - {name: share, in: path, required: true, schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/shared/{token}:
    get:
      operationId: getShared
      summary: Read a shared report
      description: >-
        The token ends a share's `url`.
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: The masked report.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Shared'}
        '400': {$ref: '#/components/responses/Error400'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/shared/{token}/report.pdf:
    get:
      operationId: sharedPdf
      summary: A shared report as a masked PDF
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: The file.
          content:
            application/pdf:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Error400'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '501': {$ref: '#/components/responses/Error501'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/homes:
    get:
      operationId: listHomes
      summary: List the caller's homes, newest first
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Language'
        - {name: level, in: query, schema: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN]}}
        - {name: stage, in: query, schema: {type: string, enum: [before_contract, before_balance, living, overdue, returned]}}
        - {name: reference, in: query, description: 'The whole of it, in the same case.', schema: {type: string}}
        - {name: uniqueNumber, in: query, description: 'The 고유번호 of the building, the unit or its land.', schema: {type: string}}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/HomeList'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/homes/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getHome
      summary: Fetch a home, with where its tenant stands today
      parameters:
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: The home.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/KeptHome'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    patch:
      operationId: changeHome
      summary: Change the answers, or accept an alarm
      description: It starts no job and uses no quota. With a lease, `contractDate`, `endDate` and a planned `moveInDate` change the lease's dates.
      parameters:
        - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/HomeChange'}
      responses:
        '200':
          description: The home as it now stands.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/KeptHome'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteHome
      summary: Erase a home with its jobs, lease and links
      responses:
        '200':
          description: It is erased.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/DeletedHome'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/homes/{id}/renewal-check:
    post:
      operationId: checkRenewal
      summary: Check what the landlord asks for a further term
      description: It changes nothing. A home with no report gives `NO_REPORT`, and one whose deposit or rent is not known `SUMS_UNKNOWN`.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: '#/components/parameters/Language'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RenewalDemand'}
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/RenewalCheck'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/homes/{id}/drafts/{kind}:
    post:
      operationId: writeDraft
      summary: Fill in a letter or a filing from the home's facts
      description: Nothing in the request is stored or logged.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: kind, in: path, required: true, schema: {$ref: '#/components/schemas/DraftKind'}}
        - {name: format, in: query, schema: {type: string, enum: [json, pdf], default: json}}
        - $ref: '#/components/parameters/Language'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DraftRequest'}
      responses:
        '200':
          description: The draft.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Draft'}
            application/pdf:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '501': {$ref: '#/components/responses/Error501'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases:
    post:
      operationId: createLease
      summary: Make a lease from a report
      description: >-
        A home has one lease until its deposit is back. The answer is 201, or 200 if it has one with these dates, or `LEASE_EXISTS`.
      parameters:
        - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LeaseRequest'}
      responses:
        '200': {$ref: '#/components/responses/LeaseNow'}
        '201': {$ref: '#/components/responses/LeaseNow'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      operationId: listLeases
      summary: List the caller's leases, newest first
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: size, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/LeaseList'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases/{id}:
    get:
      operationId: getLease
      summary: Fetch a lease
      parameters:
        - $ref: '#/components/parameters/LeaseID'
        - $ref: '#/components/parameters/Language'
      responses:
        '200': {$ref: '#/components/responses/LeaseNow'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    patch:
      operationId: changeLease
      summary: Change dates, or tick steps off
      description: >-
        A step that was done stays done when its day moves. Any change after the end, even an empty one, restarts the retention.
      parameters:
        - $ref: '#/components/parameters/LeaseID'
        - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LeaseChange'}
      responses:
        '200': {$ref: '#/components/responses/LeaseNow'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteLease
      summary: Erase a lease and stop its reminders
      description: >-
        Its jobs go back to ordinary retention.
      parameters:
        - $ref: '#/components/parameters/LeaseID'
      responses:
        '200':
          description: It is gone.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {type: object, required: [leaseId], properties: {leaseId: {type: string}}}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases/{id}/copies:
    post:
      operationId: addCopy
      summary: Add a newer copy of the registry
      description: >-
        It puts the job into the lease's home if it is not there, and keeps its comparison with the copy before. 201, or 200 if there was nothing to do.
      parameters:
        - $ref: '#/components/parameters/LeaseID'
        - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JobReference'}
      responses:
        '200': {$ref: '#/components/responses/LeaseNow'}
        '201': {$ref: '#/components/responses/LeaseNow'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases/{id}/renewals:
    post:
      operationId: renewLease
      summary: Add a further term
      description: >-
        To correct the latest, send it again with the same `endDate`. To take it back, change the lease's `endDate` to a day before it starts.
      parameters:
        - $ref: '#/components/parameters/LeaseID'
        - $ref: '#/components/parameters/Language'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RenewalRequest'}
      responses:
        '200': {$ref: '#/components/responses/LeaseNow'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases/{id}/calendar.ics:
    get:
      operationId: getCalendar
      summary: Download the steps
      parameters:
        - $ref: '#/components/parameters/LeaseID'
        - $ref: '#/components/parameters/Language'
      responses:
        '200':
          description: iCalendar, with an event and alarms for each step.
          content:
            text/calendar:
              schema: {type: string}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/leases/{id}/feed:
    post:
      operationId: createFeed
      summary: Make a private address for a calendar to subscribe to
      description: >-
        An earlier one stops working.
      parameters:
        - $ref: '#/components/parameters/LeaseID'
      responses:
        '201':
          description: The address, which is never shown again.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Link'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteFeed
      summary: Revoke that address
      parameters:
        - $ref: '#/components/parameters/LeaseID'
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/feeds/{token}:
    get:
      operationId: getFeed
      summary: Read a lease's calendar by its private address
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
      responses:
        '200':
          description: iCalendar, with an event and alarms for each step.
          content:
            text/calendar:
              schema: {type: string}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/organisation:
    get:
      operationId: getOrganisation
      summary: The caller's organisation and its keys
      security: [apiKey: []]
      responses:
        '200':
          description: The organisation.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Organisation'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/audit:
    get:
      operationId: listAudit
      summary: The organisation's audit trail, newest first
      security: [apiKey: []]
      parameters:
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - {name: jobId, in: query, description: It may have been deleted., schema: {type: string}}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/AuditList'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/deliveries:
    get:
      operationId: listDeliveries
      summary: The events for the organisation's webhook, newest first
      security: [apiKey: []]
      parameters:
        - $ref: '#/components/parameters/Size'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - {name: state, in: query, schema: {$ref: '#/components/schemas/DeliveryState'}}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/DeliveryList'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/deliveries/{delivery}/redeliver:
    post:
      operationId: redeliver
      summary: Post an event again, now and under the same ID
      security: [apiKey: []]
      parameters:
        - {name: delivery, in: path, required: true, schema: {type: string}}
      responses:
        '202':
          description: It is pending again.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Delivery'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account:
    get:
      operationId: getAccount
      summary: Say how the caller's records can be reached, and where reminders go
      responses:
        '200':
          description: The account.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Account'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteAccount
      summary: Erase all of a tenant's jobs, leases, channels and credentials
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/export:
    get:
      operationId: exportAccount
      summary: Download all that is kept of the caller
      responses:
        '200':
          description: account.json, leases/ and jobs/, with the files that are still kept.
          content:
            application/zip:
              schema: {type: string, format: binary}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/recovery-link:
    post:
      operationId: createRecoveryLink
      summary: Make a link that lets another browser in
      description: >-
        An earlier one stops working.
      responses:
        '201':
          description: The link, which is never shown again.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Link'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      operationId: deleteRecoveryLink
      summary: Revoke that link
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/handover:
    post:
      operationId: createHandover
      summary: Make a link that lets one other browser in within ten minutes
      description: It is for leaving a messenger's own browser, and leaves any recovery link as it is.
      responses:
        '201':
          description: The link.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Link'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/sign-in:
    delete:
      operationId: unlinkSignIn
      summary: Stop the linked identity from opening these records
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/recover:
    post:
      operationId: recover
      summary: Enter by a recovery link or a handover
      description: >-
        The answer sets a new cookie.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Recovery'}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/sign-out:
    post:
      operationId: signOut
      summary: End this browser's access
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/sign-out-others:
    post:
      operationId: signOutOthers
      summary: End every other browser's access
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/mail:
    post:
      operationId: addMailbox
      summary: Ask for reminders by e-mail
      description: >-
        A link is sent to the address. Once that is confirmed it takes the place of any other.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Mailbox'}
      responses:
        '200':
          description: It was there already.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Channel'}
        '201':
          description: The channel.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Channel'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/push:
    post:
      operationId: addPush
      summary: Ask for reminders by Web Push
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PushSubscription'}
      responses:
        '200':
          description: It was there already.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Channel'}
        '201':
          description: The channel.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Channel'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/account/channels/{channel}:
    delete:
      operationId: deleteChannel
      summary: Stop reminders over a channel
      parameters:
        - {name: channel, in: path, required: true, schema: {type: string}}
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/confirm/{token}:
    post:
      operationId: confirmMailbox
      summary: Confirm an address with the token that was sent to it
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/unsubscribe/{token}:
    post:
      operationId: unsubscribe
      summary: Stop e-mail with one click (RFC 8058)
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
      responses:
        '200': {$ref: '#/components/responses/Done'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      operationId: offerToUnsubscribe
      summary: Go to the page that offers that
      security: []
      parameters:
        - $ref: '#/components/parameters/Token'
      responses:
        '303':
          description: To the page.
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /api/deed/amount:
    get:
      operationId: echoAmount
      summary: Show how a typed amount is understood
      description: If it may lack a unit, the refusal's `details.meanings` lists the sums that it may mean, likeliest first, parted by commas.
      parameters:
        - {name: text, in: query, required: true, schema: {type: string}, example: 2억 5천만}
        - {name: option, in: query, description: Also refuse what this option would., schema: {type: string}, example: price}
      responses:
        '200':
          description: The amount.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Amount'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
  /healthz:
    get:
      operationId: health
      summary: Whether the process is alive
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Health'}
  /readyz:
    get:
      operationId: ready
      summary: Whether an upload would be accepted
      responses:
        '200':
          description: The database and Temporal answer, and the disk has room.
          content:
            application/json:
              schema:
                type: object
                required: [type, data]
                properties:
                  type: {type: string, enum: [success]}
                  data: {$ref: '#/components/schemas/Health'}
        '503': {$ref: '#/components/responses/Error503'}
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      description: Only on loopback with no proxy. Otherwise they are at `--metrics-listen`.
      responses:
        '404': {$ref: '#/components/responses/Error404'}
        '200':
          description: The series.
          content:
            text/plain:
              schema: {type: string}
components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: deedcheck, description: Set by the first upload that has no API key.}
  parameters:
    JobID: {name: id, in: path, required: true, schema: {type: string}}
    LeaseID: {name: id, in: path, required: true, schema: {type: string}}
    Token: {name: token, in: path, required: true, schema: {type: string}}
    Language:
      name: language
      in: query
      description: The language to answer in. The default is the job's or the lease's.
      schema: {type: string, enum: [ko, en]}
    Size: {name: size, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
    Cursor: {name: cursor, in: query, description: The last page's `nextCursor`. Send the same filters with it., schema: {type: string}}
    From: {name: from, in: query, description: 'The first day in Seoul, or an RFC 3339 time.', schema: {type: string}}
    To: {name: to, in: query, description: 'The last day in Seoul, or an RFC 3339 time, which is itself left out.', schema: {type: string}}
    RequestKey:
      name: Idempotency-Key
      in: header
      description: The same request with the same key gets the same job for as long as that is kept, whatever became of it. Another request with it gets 422.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeat with the same key gets the first request's answer, a failure too. Use a new key for each attempt that a person makes.
      schema: {type: string}
  responses:
    Done:
      description: It is done.
      content:
        application/json:
          schema:
            type: object
            required: [type, data]
            properties:
              type: {type: string, enum: [success]}
              data: {type: object}
    LeaseNow:
      description: The lease as it now stands.
      content:
        application/json:
          schema:
            type: object
            required: [type, data]
            properties:
              type: {type: string, enum: [success]}
              data: {$ref: '#/components/schemas/Lease'}
    Error400:
      description: >-
        `INVALID_OPTION` (`details.field` names the field), `INVALID_JSON`, `INVALID_FORM`, `FILE_REQUIRED` or `TOO_MANY_FILES`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error401:
      description: >-
        `INVALID_API_KEY`, `API_KEY_EXPIRED`, `ORGANISATIONS_ONLY`, `SIGNED_OUT` for a revoked cookie, or `API_KEY_REQUIRED` where anonymous use is off.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error403:
      description: >-
        `CROSS_SITE_REQUEST`: a write from another site's page. `BROWSERS_ONLY`: an API key on a route for a tenant's browsers. `READ_ONLY_KEY`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error404:
      description: >-
        `JOB_NOT_FOUND`, `HOME_NOT_FOUND`, `LEASE_NOT_FOUND` or `DELIVERY_NOT_FOUND`: there is none, or it is another caller's. `LINK_NOT_FOUND`: a token is wrong, expired or revoked.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error408:
      description: >-
        `UPLOAD_TOO_SLOW`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error409:
      description: >-
        The job's phase does not allow it: `NOT_READY`, `NO_READING`, `OPTIONS_FROZEN`, `STALE_OPTIONS`, `APPROVAL_IN_PROGRESS`, `ALREADY_APPROVED`, `TOO_MANY_CHANGES`, `JOB_FINISHED` or `NO_REPORT`.
        Or `COPY_IS_OLDER`, `LEASE_EXISTS` (with `details.leaseId`), `TOO_MANY_LEASES`, `TOO_MANY_SHARES`, `BROWSER_HAS_RECORDS`, `SIGN_OUT_FIRST` or `NOT_SET_UP`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error410:
      description: >-
        `FILES_GONE`: the files are past retention.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error413:
      description: >-
        `FILE_TOO_LARGE` or `UPLOAD_TOO_LARGE`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error422:
      description: >-
        The documents do not allow it, as with `DIFFERENT_REGISTRY`. Or `IDEMPOTENCY_KEY_REUSED`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error429:
      description: >-
        `DAILY_LIMIT_EXCEEDED`, `RATE_LIMITED`, `TOO_MANY_STREAMS`, `TOO_MANY_OPEN_JOBS`, `TOO_MUCH_STORED` or `TOO_MANY_MAILS`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error500:
      description: >-
        `INTERNAL_ERROR`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error501:
      description: >-
        `NO_PDF_FONT`: the server has no Korean font.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
    Error503:
      description: >-
        `UNAVAILABLE` (`details.dependency` names what is down), `DISK_FULL`, `UPLOADS_BUSY`, `RESERVATION_FAILED`, `OPTIONS_NOT_SAVED` or `MAIL_NOT_SENT`. Try again.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
  schemas:
    Error:
      type: object
      required: [type, code, message, details]
      properties:
        type: {type: string, enum: [error]}
        code: {type: string}
        message: {type: string, description: The cause and what to do.}
        details: {type: object, additionalProperties: {type: string}}
    TypedAmount:
      description: Won, as people write it (300000000, 300,000,000원, 3억, 2억 5천만). A bare number under a million is refused, as it could mean 만원.
      nullable: true
      oneOf: [{type: integer}, {type: string}]
    TypedList:
      description: Up to 30 objects, whose amounts and dates are typed as elsewhere. In a form it is JSON text.
      nullable: true
      oneOf: [{type: array, items: {type: object}}, {type: string}]
    TypedOptions:
      type: object
      description: Options as typed. Null or an empty string clears one.
      properties:
        leaseType: {type: string, nullable: true, description: 전세 (the default) or 월세.}
        deposit: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: 'The deposit, or the deposit with its rent, as `1000/60`.'}
        rent: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: 'A month''s rent, as 60만 or 600000. More than 0 makes the lease 월세.'}
        price: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: The market price.}
        officialPrice: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: "공시가격. At 140% it checks the price, and stands in for one that is missing or far above it."}
        seniorDeposits: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: The deposits of earlier tenants.}
        taxArrears: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: The landlord's unpaid taxes.}
        auctionRate:
          description: The share of the price that an auction fetches, as 0.8 or 80%. The default follows housing type and region.
          nullable: true
          oneOf: [{type: number, format: double}, {type: string}]
        asOf: {type: string, nullable: true, description: 'The day to judge on, as 2026-01-05 or 2026.1.5. The default is the day of the approval, or without review of the upload.'}
        moveInDate: {type: string, nullable: true, description: The default is `asOf`.}
        language: {type: string, nullable: true, description: ko (the default) or en.}
        stage:
          type: string
          nullable: true
          description: before_contract, before_balance, living, or overdue (ended and unpaid). The default is living if `moveInDate` is before `asOf`, or else before_balance from `contractDate` on, and otherwise before_contract; with an own 임차권등기 it is overdue.
        contractDate: {type: string, nullable: true, description: The day of signing. What is filed from then on is an alarm in the home.}
        endDate: {type: string, nullable: true, description: "The lease's last day. After it the default stage is overdue."}
        fixedDate: {type: string, nullable: true, description: 'The day of the 확정일자, or `none`. The default is `moveInDate`.'}
        movedOutDate: {type: string, nullable: true, description: 'The day on which the tenant left or moved their registration, or `none`.'}
        wasOwner: {nullable: true, oneOf: [{type: boolean}, {type: string}], description: '`true` for a seller who stayed on as the tenant, or `false`.'}
        raises: {allOf: [$ref: '#/components/schemas/TypedList'], description: 'The parts of `deposit` that were added later, as `[{amount, fixedDate}]`.'}
        ownEntry: {type: string, nullable: true, description: 'The tenant''s own 임차권등기 or 전세권, as `을구 5`, or `토지 을구 5` for the land''s. `none` says that there is none.'}
        conditions: {allOf: [$ref: '#/components/schemas/TypedList'], description: 'Entries promised to be struck, or cut to `reduceTo`, by balance day, as `[{entry, reduceTo}]` or as `을구 1, 을구 2`.'}
        otherTenants: {allOf: [$ref: '#/components/schemas/TypedList'], description: 'In place of `seniorDeposits`, as `[{deposit, moveInDate, fixedDate, leaving}]`. An empty list says that there are none.'}
        taxes: {allOf: [$ref: '#/components/schemas/TypedList'], description: 'In place of `taxArrears`, as `[{amount, dueDate, onThisHome, owner}]`, with the 법정기일, whether it is 당해세 and whose it is.'}
        tenantKind: {type: string, nullable: true, description: 'citizen (the default), foreigner or company.'}
        signedBy: {type: string, nullable: true, description: 'owner (the default), agent, or buyer (not yet registered).'}
    JobRequest:
      allOf:
        - $ref: '#/components/schemas/TypedOptions'
        - type: object
          properties:
            review: {type: boolean, description: Wait for approval once the files are read.}
            landlordName: {type: string, description: Who signs as landlord. Separate several names with commas.}
            reference: {type: string, maxLength: 200, description: "The caller's own ID, such as a loan's number. Requests that differ in it are different jobs."}
            homeId: {type: string, description: "The home to join, whose answers it starts from. Another home's registry fails it with `DIFFERENT_REGISTRY`."}
            trial: {type: boolean, description: Other sums tried. It joins no home and changes none.}
    Upload:
      allOf:
        - $ref: '#/components/schemas/JobRequest'
        - type: object
          required: [file]
          properties:
            file:
              type: array
              description: A registry, a building's and its land's, or their pages in any order as PDFs or as JPEG, PNG, WebP or HEIC pictures.
              items: {type: string, format: binary}
            password: {type: string, description: Opens a protected PDF. It is used once and not kept.}
    FileChange:
      allOf:
        - $ref: '#/components/schemas/JobRequest'
        - type: object
          properties:
            file:
              type: array
              description: The files to add.
              items: {type: string, format: binary}
            remove: {type: string, description: 'The places in `files` of those to leave out, counted from 0 and parted by commas.'}
            password: {type: string, description: 'Opens a protected PDF, whether added or kept.'}
    Allowance:
      type: object
      required: [dailyQuota, left, fileRetentionSeconds, reportRetentionSeconds]
      properties:
        makesPdf: {type: boolean, description: The server has a font for report.pdf.}
        dailyQuota: {type: integer, nullable: true, description: Null if there is no limit.}
        left: {type: integer, nullable: true}
        fileRetentionSeconds: {type: integer, format: int64}
        reportRetentionSeconds: {type: integer, format: int64}
    Deleted:
      type: object
      required: [jobId, deleted]
      properties:
        jobId: {type: string}
        deleted:
          type: array
          description: The IDs of all the jobs that were erased.
          items: {type: string}
    Questions:
      type: object
      required: [debts, struck, seniorDeposits, taxArrears, land, ledger, setAside, officialPriceOver]
      properties:
        debts:
          type: array
          description: The live mortgages, 전세권 and 임차권등기 in order of priority, as `conditions` and `ownEntry` name them.
          items: {$ref: '#/components/schemas/Debt'}
        struck:
          type: array
          description: Rights that were struck so lately that it is a warning, unless `conditions` names them.
          items: {$ref: '#/components/schemas/Debt'}
        seniorDeposits: {type: boolean, description: Other tenants may rank first without showing in the registry.}
        homes: {type: integer, description: 'How many homes a house has, if its registry says.'}
        taxArrears: {type: boolean, description: The home has been seized for a sum that the registry does not show.}
        land: {type: boolean, description: The land's registry is wanted and was not given.}
        ledger: {type: boolean, description: The building ledger is wanted and was not given.}
        setAside:
          type: array
          description: The readings that do not count, because a newer, whole or right one was given, or because a ledger is another home's.
          items:
            type: object
            required: [reading, why]
            properties:
              reading: {type: integer, description: Numbered as in evidence.}
              why: {type: string, enum: [replaced, address, unit, form]}
        agreed:
          type: object
          description: The answers that the contract gives beyond doubt, for the tenant to confirm; absent without one.
          properties:
            deposit: {type: integer, format: int64}
            rent: {type: integer, format: int64}
            leaseType: {type: string}
            landlordName: {type: string}
            signedBy: {type: string, enum: [agent]}
            contractDate: {type: string, format: date, description: Only if that day has come.}
            moveInDate: {type: string, format: date, description: 'The balance day, unless it has passed.'}
            conditions:
              type: array
              items:
                type: object
                required: [entry]
                properties:
                  entry: {type: string}
                  reduceTo: {type: integer, format: int64}
        officialPriceOver: {type: integer, format: int64, nullable: true, description: The deposit above which the verdict would wait on `officialPrice`; null if the price has evidence.}
        wasOwnerBefore: {type: string, format: date, description: Ask `wasOwner` of a tenant who moved in before this day.}
    Debt:
      type: object
      required: [entry, kind, amount, evidence]
      properties:
        entry: {type: string, example: 을구 1}
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, provisional_registration]
        holder: {type: string}
        amount: {type: integer, format: int64, nullable: true}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
    Approval:
      type: object
      properties:
        optionsVersion: {type: integer, description: The version that the sender saw. A stale one is refused.}
        landlordName: {type: string}
    Amount:
      type: object
      required: [won, text]
      properties:
        won: {type: integer, format: int64}
        text: {type: string, example: '2억 5,000만원'}
        rent: {type: integer, format: int64, description: Set if a rent was typed with a deposit.}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string}
        workers: {type: integer, description: 'From `/readyz`: how many workers are polling. With none, uploads are accepted and wait.'}
    Accepted:
      type: object
      description: The job that a request made or, with `duplicate`, the one that it repeats.
      required: [jobId, duplicate]
      properties:
        jobId: {type: string}
        duplicate: {type: boolean}
    JobReference:
      type: object
      required: [jobId]
      properties:
        jobId: {type: string}
    JobState:
      type: object
      description: Where a job stands after an update.
      required: [jobId, phase, options, optionsVersion]
      properties:
        jobId: {type: string}
        phase:
          type: string
          enum: [queued, parsing, awaiting_approval, reserving, analyzing, post_processing, finishing, completed, failed, cancelled, expired]
        options: {$ref: '#/components/schemas/Options'}
        optionsVersion: {type: integer}
    Options:
      type: object
      description: The terms of the lease, with their defaults filled in. Amounts are in won.
      properties:
        leaseType: {type: string}
        deposit: {type: integer, format: int64}
        rent: {type: integer, format: int64}
        price: {type: integer, format: int64}
        officialPrice: {type: integer, format: int64}
        seniorDeposits: {type: integer, format: int64}
        taxArrears: {type: integer, format: int64}
        auctionRate: {type: number, format: double}
        asOf: {type: string, format: date}
        moveInDate: {type: string, format: date}
        language:
          type: string
          enum: [ko, en]
        stage: {$ref: '#/components/schemas/Stage'}
        contractDate: {type: string, format: date}
        endDate: {type: string, format: date}
        fixedDate: {$ref: '#/components/schemas/FixedDate'}
        movedOutDate: {type: string, description: 'A date, or `none`.'}
        wasOwner: {type: boolean}
        raises:
          type: array
          items: {$ref: '#/components/schemas/Raise'}
        ownEntry: {type: string, example: 을구 5}
        conditions:
          type: array
          items: {$ref: '#/components/schemas/Condition'}
        otherTenants:
          type: array
          items: {$ref: '#/components/schemas/OtherTenant'}
        taxes:
          type: array
          items: {$ref: '#/components/schemas/Tax'}
        tenantKind:
          type: string
          enum: [citizen, foreigner, company]
        signedBy:
          type: string
          enum: [owner, agent, buyer]
    Stage:
      type: string
      description: How far the lease has come.
      enum: [before_contract, before_balance, living, overdue]
    FixedDate:
      type: string
      description: The day of a 확정일자, or `none`.
      pattern: '^(none|\d{4}-\d\d-\d\d)$'
    Raise:
      type: object
      description: A part of the deposit that was added later. With no `fixedDate` it has no priority.
      required: [amount]
      properties:
        amount: {type: integer, format: int64}
        fixedDate: {$ref: '#/components/schemas/FixedDate'}
    Condition:
      type: object
      description: An entry that is promised to be struck, or to be cut to `reduceTo`.
      required: [entry]
      properties:
        entry: {type: string, example: 을구 1}
        reduceTo: {type: integer, format: int64}
    OtherTenant:
      type: object
      description: Another lease in the building. With no `moveInDate` it ranks just ahead of the tenant's.
      required: [deposit]
      properties:
        deposit: {type: integer, format: int64}
        moveInDate: {type: string, format: date}
        fixedDate: {$ref: '#/components/schemas/FixedDate'}
        leaving: {type: boolean, description: They have the tenant's home now and are to be repaid and gone by balance day.}
    Tax:
      type: object
      description: One of the landlord's unpaid taxes. With no `dueDate` (법정기일) it has the best rank that a tax can.
      required: [amount]
      properties:
        amount: {type: integer, format: int64}
        dueDate: {type: string, format: date}
        onThisHome: {type: boolean, description: 당해세}
        owner: {type: string, enum: [current, at_move_in], description: Whose tax it is. The default is the owner against whom the 압류 stands.}
    JobList:
      type: object
      required: [items, pagination]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/JobSummary'}
        pagination: {$ref: '#/components/schemas/Pagination'}
        nextCursor: {type: string, description: Absent on the last page.}
    JobSummary:
      type: object
      description: A job as it is listed.
      required: [jobId, fileName, fileSize, status, step, phase, description, options, optionsVersion, review, multiTenant, filesKept, createdAt]
      properties:
        jobId: {type: string}
        reference: {type: string}
        fileName: {type: string}
        fileSize: {type: integer, format: int64}
        status:
          type: string
          enum: [PENDING, IN_PROGRESS, COMPLETED, FAILED, CANCELLED]
        step:
          type: string
          enum: [PDF_PARSING, LLM_ANALYSIS, POST_PROCESSING, null]
          nullable: true
        phase:
          type: string
          enum: [queued, parsing, awaiting_approval, reserving, analyzing, post_processing, finishing, completed, failed, cancelled, expired]
        description: {type: string}
        queuePosition: {type: integer, description: 'About where the job stands among those that wait for OCR, a look-up or the model. 1 is next. Absent unless it has waited a few seconds.'}
        options: {$ref: '#/components/schemas/Options'}
        optionsVersion: {type: integer}
        review: {type: boolean}
        sample: {type: boolean, description: It was started on a sample.}
        landlordName: {type: string}
        uniqueNumber: {type: string, description: "The 고유번호 of the home's registry, once that has been read."}
        viewedAt: {type: string, format: date-time, description: When that copy was issued.}
        address: {type: string}
        multiTenant: {type: boolean}
        safetyLevel:
          type: string
          enum: [SAFE, CAUTION, DANGER, UNKNOWN]
        overallLevel: {$ref: '#/components/schemas/OverallLevel'}
        outcome: {$ref: '#/components/schemas/Outcome'}
        homeId: {type: string, description: 'The home that it has joined, or is about to. A trial has none.'}
        trial: {type: boolean}
        sinceJobId: {type: string, description: The job that the kept comparison is with.}
        leased: {type: boolean, description: 'It is a copy in a lease, and is kept as long as that.'}
        copyDate: {type: string, format: date}
        filesKept: {type: boolean}
        error: {$ref: '#/components/schemas/JobError'}
        createdAt: {type: string, format: date-time}
    JobError:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
    Pagination:
      type: object
      required: [page, size, totalItems, totalPages]
      properties:
        page: {type: integer}
        size: {type: integer}
        totalItems: {type: integer}
        totalPages: {type: integer}
        capped: {type: boolean, description: "A filtered list is counted only to 1,000, and may have more."}
    Job:
      type: object
      description: A job, with what was read and, once it is completed, its report.
      required: [jobId, fileName, fileSize, status, step, phase, description, options, optionsVersion, review, multiTenant, filesKept, createdAt, givenOptions, files, readings, ledgers, contracts, unread, market, result]
      properties:
        jobId: {type: string}
        reference: {type: string}
        fileName: {type: string}
        fileSize: {type: integer, format: int64}
        status:
          type: string
          enum: [PENDING, IN_PROGRESS, COMPLETED, FAILED, CANCELLED]
        step:
          type: string
          enum: [PDF_PARSING, LLM_ANALYSIS, POST_PROCESSING, null]
          nullable: true
        phase:
          type: string
          enum: [queued, parsing, awaiting_approval, reserving, analyzing, post_processing, finishing, completed, failed, cancelled, expired]
        description: {type: string}
        queuePosition: {type: integer, description: 'About where the job stands among those that wait for OCR, a look-up or the model. 1 is next. Absent unless it has waited a few seconds.'}
        options: {$ref: '#/components/schemas/Options'}
        optionsVersion: {type: integer}
        review: {type: boolean}
        sample: {type: boolean, description: It was started on a sample.}
        landlordName: {type: string}
        uniqueNumber: {type: string, description: "The 고유번호 of the home's registry, once that has been read."}
        viewedAt: {type: string, format: date-time, description: When that copy was issued.}
        address: {type: string}
        multiTenant: {type: boolean}
        safetyLevel:
          type: string
          enum: [SAFE, CAUTION, DANGER, UNKNOWN]
        overallLevel: {$ref: '#/components/schemas/OverallLevel'}
        outcome: {$ref: '#/components/schemas/Outcome'}
        homeId: {type: string, description: 'The home that it has joined, or is about to. A trial has none.'}
        trial: {type: boolean}
        sinceJobId: {type: string, description: The job that the kept comparison is with.}
        leased: {type: boolean, description: 'It is a copy in a lease, and is kept as long as that.'}
        copyDate: {type: string, format: date}
        filesKept: {type: boolean}
        error: {$ref: '#/components/schemas/JobError'}
        createdAt: {type: string, format: date-time}
        givenOptions:
          allOf:
            - {$ref: '#/components/schemas/Options'}
          description: '`options` without the defaults.'
        files:
          type: array
          items: {$ref: '#/components/schemas/JobFile'}
        readings:
          type: array
          items: {$ref: '#/components/schemas/Reading'}
        ledgers:
          type: array
          items: {$ref: '#/components/schemas/Ledger'}
        contracts:
          type: array
          items: {$ref: '#/components/schemas/ContractReading'}
        unread:
          type: array
          items: {$ref: '#/components/schemas/UnreadPaper'}
        market:
          allOf:
            - {$ref: '#/components/schemas/Market'}
          nullable: true
          description: '`market` is null until the home has been looked up, which is before approval.'
        result:
          allOf:
            - {$ref: '#/components/schemas/Report'}
          nullable: true
        changes: {allOf: [{$ref: '#/components/schemas/Changes'}], description: The kept comparison.}
        standing: {allOf: [{$ref: '#/components/schemas/Standing'}], description: "Its home's today. A trial's is what that would be on its answers."}
    JobFile:
      type: object
      required: [name, refused]
      properties:
        name: {type: string}
        refused: {type: boolean, description: It is a file that the job failed on.}
        code: {type: string, description: Why it was refused.}
        home: {type: string, description: 'The home that it is about, if the job failed for having the registries of several.'}
    ContractReading:
      type: object
      description: What was read in a lease contract. It has no resident, telephone or account number.
      required: [file, fileIndex, pageOffset, pages, address, unit, area, landlords, tenants, deposit, rent, sums, accounts, clauses, cited, open, unsure, ocr]
      properties:
        file: {type: string}
        fileIndex: {type: integer}
        pageOffset: {type: integer}
        pages: {type: integer}
        address: {type: string}
        unit: {type: string}
        area: {type: number, format: double}
        landlords: {type: array, items: {type: string}}
        tenants: {type: array, items: {type: string}}
        agent: {type: string, description: Signs for a landlord.}
        deposit: {type: integer, format: int64, nullable: true, description: 'Null if it was not read, or if `sums` do not agree on it.'}
        rent: {type: integer, format: int64, nullable: true}
        sums:
          type: array
          items:
            type: object
            required: [of, words, figures]
            properties:
              of: {type: string, enum: [deposit, downPayment, interim, balance, rent, oldDeposit]}
              words: {type: integer, format: int64, nullable: true}
              figures: {type: integer, format: int64, nullable: true}
        contractDate: {type: string, format: date}
        balanceDate: {type: string, format: date}
        endDate: {type: string, format: date}
        accounts:
          type: array
          items:
            type: object
            required: [holder, forRent, cited]
            properties:
              holder: {type: string}
              forRent: {type: boolean, description: Set unless the deposit may go there too.}
              unsure: {type: boolean}
              cited: {$ref: '#/components/schemas/Citation'}
        clauses:
          type: array
          items:
            type: object
            required: [text, kind, effect, cited]
            properties:
              text: {type: string}
              kind: {type: string}
              effect: {$ref: '#/components/schemas/ClauseEffect'}
              also: {type: array, items: {type: string}, description: Its other kinds.}
              unsure: {type: boolean}
              cited: {$ref: '#/components/schemas/Citation'}
        cited:
          type: object
          description: Where each value is printed, by its name or by the `of` of its sum.
          additionalProperties: {$ref: '#/components/schemas/Citation'}
        open: {type: array, items: {type: string}, description: 'The values that are blank, handwritten or not found.'}
        unsure: {type: array, items: {type: string}, description: The values that may have been misread.}
        ocr: {type: boolean}
    ClauseEffect:
      type: string
      enum: [protects, harms, neutral, unknown]
      description: '`unknown` means not checked.'
    ContractDates:
      type: object
      description: Those of a contract's dates that were read beyond doubt.
      properties:
        contractDate: {type: string, format: date}
        balanceDate: {type: string, format: date}
        endDate: {type: string, format: date}
    Contract:
      type: object
      nullable: true
      description: What the contract says, and what to change in it. A sum, date or name that may have been misread is left out. It is absent without a contract, and null in a shared or masked report.
      required: [address, unit, area, landlords, deposit, rent, clauses, changes]
      properties:
        address: {type: string}
        unit: {type: string}
        area: {type: number, format: double}
        landlords: {type: array, items: {type: string}}
        deposit: {type: integer, format: int64, nullable: true}
        rent: {type: integer, format: int64, nullable: true}
        contractDate: {type: string, format: date}
        balanceDate: {type: string, format: date}
        endDate: {type: string, format: date}
        clauses:
          type: array
          items:
            type: object
            required: [text, kind, effect, evidence]
            properties:
              text: {type: string}
              kind: {type: string}
              effect: {$ref: '#/components/schemas/ClauseEffect'}
              evidence: {$ref: '#/components/schemas/Evidence'}
        changes:
          type: array
          description: Gravest first, and empty once the tenant has moved in.
          items:
            type: object
            required: [id, text, evidence]
            properties:
              id: {type: string, description: 'That of a finding, or of one of the report''s `clauses` to add.'}
              text: {type: string}
              evidence: {type: array, items: {$ref: '#/components/schemas/Evidence'}}
    UnreadPaper:
      type: object
      description: A paper beside a registry that was not read. The report does not rest on it.
      required: [file, fileIndex, pageOffset, pages, cause]
      properties:
        file: {type: string}
        fileIndex: {type: integer}
        pageOffset: {type: integer}
        pages: {type: integer, description: Only its first page is counted.}
        cause:
          type: object
          description: The refusal that it would have met alone.
          required: [code, message]
          properties:
            code: {type: string}
            message:
              type: object
              required: [ko, en]
              properties:
                ko: {type: string}
                en: {type: string}
            files: {type: array, items: {type: string}, description: The SHA-256 of each of its files.}
            codes: {type: object, additionalProperties: {type: string}, description: 'The code of each, if there are several.'}
    Ledger:
      type: object
      description: What was read in a building ledger (건축물대장), whether or not it is this home's.
      required: [file, fileIndex, pageOffset, pages, form, address, name, unit, use, area, rows, violation, officialPrice, prices, cited, doubts]
      properties:
        file: {type: string}
        fileIndex: {type: integer}
        pageOffset: {type: integer}
        pages: {type: integer}
        form:
          type: string
          enum: [전유부, 표제부, 일반, '']
        address: {type: string}
        name: {type: string}
        unit: {type: string}
        use: {type: string, description: 'The use of the 전유부분, or the 주용도 of a whole building.'}
        area: {type: number, format: double}
        rows:
          type: array
          items:
            type: object
            required: [floor, use, area, cited]
            properties:
              floor: {type: integer}
              use: {type: string}
              area: {type: number, format: double}
              cited: {$ref: '#/components/schemas/Citation'}
        violation: {type: boolean, description: The 위반건축물 mark.}
        officialPrice: {type: integer, format: int64, nullable: true, description: The latest of `prices`.}
        prices:
          type: array
          items:
            type: object
            required: [date, price, cited]
            properties:
              date: {type: string, format: date}
              price: {type: integer, format: int64}
              cited: {$ref: '#/components/schemas/Citation'}
        approvedOn: {type: string, format: date}
        issuedOn: {type: string, format: date}
        cited:
          type: object
          properties:
            address: {$ref: '#/components/schemas/Citation'}
            unit: {$ref: '#/components/schemas/Citation'}
            use: {$ref: '#/components/schemas/Citation'}
            violation: {$ref: '#/components/schemas/Citation'}
        doubts:
          type: array
          items: {$ref: '#/components/schemas/Doubt'}
    Market:
      type: object
      description: What was looked up about the home.
      required: [asOf, estimate, summary, deposits, sources, notices]
      properties:
        asOf: {type: string, format: date, description: Only deals before this day count.}
        fetchedAt: {type: string, format: date-time, description: When the government's services were asked; absent if they were not.}
        estimate:
          allOf:
            - {$ref: '#/components/schemas/Estimate'}
          nullable: true
        reason:
          type: string
          description: Why `estimate` is null.
          enum: [masked_lots, not_a_home, no_lot, no_area, no_land_area, no_data, too_few, too_old, too_unlike, not_fetched]
        summary: {type: string}
        deposits:
          type: array
          items: {$ref: '#/components/schemas/ReportedLease'}
          description: Recent leases in the same building, newest first.
        officialPrice:
          type: object
          required: [price, date]
          properties:
            price: {type: integer, format: int64}
            date: {type: string, format: date}
        building:
          type: object
          description: From 건축HUB, which does not show violations.
          properties:
            use: {type: string}
            area: {type: number, format: double}
            approvedOn: {type: string, format: date}
        sources:
          type: array
          items:
            type: object
            required: [fact, origin, label]
            properties:
              fact: {$ref: '#/components/schemas/MarketFact'}
              origin:
                type: string
                enum: [download, rtms, hub, vworld, ledger, made_up]
              date: {type: string, format: date, description: 'When it was fetched, imported or issued.'}
              through: {type: string, format: date, description: The day of its last deal.}
              label: {type: string}
        notices:
          type: array
          description: The look-ups that failed. Show them with the verdict.
          items:
            type: object
            required: [fact, cause, message]
            properties:
              fact: {$ref: '#/components/schemas/MarketFact'}
              cause:
                type: string
                enum: [unavailable, key_refused, quota_spent, bad_reply, nothing_found]
              message: {type: string}
    MarketFact:
      type: string
      enum: [sales, leases, official_price, building, place_code]
    Match:
      type: string
      description: How near a deal is to the home. `same_size` is in the same building.
      enum: [same_size, same_building, same_town, same_city]
    Estimate:
      type: object
      required: [price, low, high, basis, comparables]
      properties:
        price: {type: integer, format: int64, description: 'The geometric mean of the comparables'' `adjusted`, by `weight`.'}
        low: {type: integer, format: int64, description: The price that nine sales in ten exceed.}
        high: {type: integer, format: int64, description: The price that one sale in ten exceeds.}
        basis: {$ref: '#/components/schemas/Match'}
        comparables:
          type: array
          items: {$ref: '#/components/schemas/Comparable'}
    Comparable:
      type: object
      required: [date, town, lot, building, area, match, price, adjusted, adjustments, weight]
      properties:
        date: {type: string, format: date}
        town: {type: string}
        lot: {type: string}
        building: {type: string}
        area: {type: number, format: double, description: In ㎡.}
        landArea: {type: number, format: double, description: "A house's, in ㎡. Its `lot` is masked, as 4**."}
        floor: {type: integer, description: Negative below ground.}
        builtYear: {type: integer}
        match: {$ref: '#/components/schemas/Match'}
        price: {type: integer, format: int64}
        adjusted: {type: integer, format: int64, description: '`price` times each of `adjustments`.'}
        adjustments:
          type: object
          required: [time, area, floor, age, place]
          properties:
            time: {type: number, format: double}
            area: {type: number, format: double}
            floor: {type: number, format: double}
            age: {type: number, format: double}
            place: {type: number, format: double}
        weight: {type: number, format: double}
        direct: {type: boolean, description: Sold without a broker (직거래).}
        firstSale: {type: boolean, description: Sold when the building was new.}
    ReportedLease:
      type: object
      required: [date, town, lot, building, area, match, deposit, rent]
      properties:
        date: {type: string, format: date}
        town: {type: string}
        lot: {type: string}
        building: {type: string}
        area: {type: number, format: double, description: In ㎡.}
        floor: {type: integer, description: Negative below ground.}
        builtYear: {type: integer}
        match: {$ref: '#/components/schemas/Match'}
        deposit: {type: integer, format: int64}
        rent: {type: integer, format: int64}
        renewal: {type: boolean}
    Reading:
      type: object
      description: Everything read from one registry.
      required: [file, fileIndex, pageOffset, pages, property, copy, title, entries, owners, rights, mortgageTotal, ocr, doubts]
      properties:
        file: {type: string, description: The name of the file that it came from.}
        fileIndex: {type: integer, description: Counts the files of one upload from 0.}
        pageOffset: {type: integer, description: '`pageOffset` is how many pages of the file come before this registry. Every page number in a reading counts from the registry''s own first page.'}
        pages: {type: integer}
        property: {$ref: '#/components/schemas/Property'}
        viewedAt: {type: string, format: date-time, description: '`viewedAt` is the 열람일시 or 발행일; zero if it was not read, which is a doubt.'}
        copy: {$ref: '#/components/schemas/Copy'}
        title: {$ref: '#/components/schemas/Title'}
        places:
          type: object
          description: Where the first page prints its `address`, its `viewedAt` and any mark of `copy`, by those names.
          additionalProperties: {$ref: '#/components/schemas/Part'}
        entries:
          type: array
          items: {$ref: '#/components/schemas/Entry'}
          description: '`entries` holds every 갑구 and 을구 row in order.'
        owners:
          type: array
          items: {$ref: '#/components/schemas/Owner'}
        rights:
          type: array
          items: {$ref: '#/components/schemas/Right'}
          description: '`rights` holds the live burdens, one a main entry, as amended.'
        mortgageTotal: {type: integer, format: int64, description: '`mortgageTotal` is the sum of the live mortgages, in won.'}
        sales:
          type: array
          items: {$ref: '#/components/schemas/Sale'}
        collateralLists:
          type: array
          items: {$ref: '#/components/schemas/CollateralList'}
        ocr: {type: boolean, description: OCR is set when any page was read from its image.}
        doubts:
          type: array
          items: {$ref: '#/components/schemas/Doubt'}
          description: '`doubts` is empty when the reading can be relied on.'
    Property:
      type: object
      description: Property identifies the record.
      required: [kind, uniqueNumber, address]
      properties:
        kind:
          type: string
          enum: [집합건물, 건물, 토지, '']
          description: Empty if the heading was not read, which is a doubt.
        uniqueNumber: {type: string}
        address: {type: string}
    Copy:
      type: object
      description: Copy says what sort of print this is.
      required: [issued, currentOnly, closed, pendingFiling, hasSummary]
      properties:
        issued: {type: boolean, description: 발급용 rather than 열람용}
        currentOnly: {type: boolean, description: '현재 유효사항: cancelled entries are left out'}
        closed: {type: boolean, description: 폐쇄}
        pendingFiling: {type: boolean, description: 신청사건 처리중}
        hasSummary: {type: boolean, description: 주요 등기사항 요약 was there to check against}
    Title:
      type: object
      description: The live content of the 표제부.
      properties:
        roadAddress: {type: string}
        buildingUse: {type: string, description: '`buildingUse` is the whole building''s 건물내역, or the 지목 of land.'}
        unitUse: {type: string, description: '`unitUse` is the 건물내역 of the 전유부분, and `floor` its floor (negative below ground, 0 if unknown).'}
        floor: {type: integer}
        floorArea: {type: number, format: double, description: '`floorArea` is in ㎡: the 전유부분 of a unit, all floors of a building, or the lot.'}
        landRight:
          allOf:
            - {$ref: '#/components/schemas/LandRight'}
          description: '`landRight` is a unit''s 대지권; null or absent if it has none.'
        separateLandEntries:
          type: array
          items: {$ref: '#/components/schemas/Citation'}
          description: '`separateLandEntries` are the live 별도등기 notes.'
        building:
          allOf:
            - {$ref: '#/components/schemas/Citation'}
          description: '`building` and `unit` cite the rows that `buildingUse` and `unitUse` come from.'
        unit: {$ref: '#/components/schemas/Citation'}
    LandRight:
      type: object
      description: A unit's share of its land.
      required: [kind, ratio]
      properties:
        kind: {type: string, description: such as 소유권대지권}
        ratio: {type: string, description: as printed}
    Citation:
      type: object
      description: Citation points at the cells of a row that it quotes.
      required: [section, rank, page, box, quote]
      properties:
        section:
          type: string
          enum: [표제부, 갑구, 을구, 건축물대장, 계약서]
        rank: {type: string}
        page: {type: integer}
        box: {$ref: '#/components/schemas/Box'}
        quote: {type: string}
    Box:
      type: object
      description: A place on a page, in fractions of the page's size from its top left corner.
      required: [x, y, width, height]
      properties:
        x: {type: number, format: double}
        y: {type: number, format: double}
        width: {type: number, format: double}
        height: {type: number, format: double}
    Entry:
      type: object
      description: One 갑구 or 을구 row, with its sub-rows and its continuation on later pages.
      required: [section, rank, purpose, cancelled, page, box, role, cause, details]
      properties:
        section:
          type: string
          enum: [표제부, 갑구, 을구]
        rank: {type: string}
        purpose: {type: string, description: '`purpose` is the 등기목적 without white space.'}
        cancelled: {type: boolean, description: '`cancelled` means that the rank is struck.'}
        cancelledBy: {type: string, description: '`cancelledBy` is the rank, in the same section, of the 말소 entry that names it or its parent.'}
        page: {type: integer}
        box: {$ref: '#/components/schemas/Box'}
        continued:
          type: array
          items: {$ref: '#/components/schemas/Part'}
          description: '`continued` holds the parts on later pages.'
        role:
          type: string
          enum: [ownership, right, amendment, cancellation, notice, unknown]
          description: '`role` is what the entry does. `kind` is set where `role` is right, cancelled or not.'
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, seizure, provisional_seizure, injunction, provisional_registration, auction, public_sale, trust, surface_right, easement, repurchase, other]
        receivedOn: {type: string, format: date}
        receiptNumber: {type: integer}
        cause: {type: string, description: '`cause` is the 등기원인 and `details` the 권리자 및 기타사항, as printed, struck words included.'}
        details: {type: string}
        liveDetails: {type: string, description: '`liveDetails` is `details` less its struck words; set only if some, but not all, are struck.'}
        amount: {type: integer, format: int64, description: '`amount` is the sum that this row itself states (채권최고액, 청구금액, 전세금, 임차보증금), in won.'}
        price: {type: integer, format: int64, description: '`price` is a transfer''s 거래가액 in won, from the row or from the 매매목록 that it names.'}
        parties:
          type: array
          items: {$ref: '#/components/schemas/Party'}
          description: '`parties` are all who are named in the row, struck or not.'
    Part:
      type: object
      description: A place on a page, such as where an entry goes on after a page break.
      required: [page, box]
      properties:
        page: {type: integer}
        box: {$ref: '#/components/schemas/Box'}
    Party:
      type: object
      description: A person or body named in an entry.
      required: [label, name]
      properties:
        label: {type: string, description: '소유자, 근저당권자, 채무자, ...'}
        name: {type: string}
        number: {type: string, description: resident or corporate registration number}
        address: {type: string}
        corporate: {type: boolean, description: '`corporate` is set for a company, bank or public body.'}
        struck: {type: boolean}
    Owner:
      type: object
      description: A current owner.
      required: [name, share, rank]
      properties:
        name: {type: string}
        share: {type: string, description: '`share` is a fraction in lowest terms, such as 1/2.'}
        joint: {type: boolean, description: '`joint` is set for 합유, which prints no shares.'}
        corporate: {type: boolean}
        rank: {type: string, description: '`rank` is the 갑구 entry by which they last gained a share, and `since` the day they first held one.'}
        since: {type: string, format: date}
    Right:
      type: object
      description: A live burden. `section` and `rank` name its entry.
      required: [section, rank, kind, amount]
      properties:
        section:
          type: string
          enum: [표제부, 갑구, 을구]
        rank: {type: string}
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, seizure, provisional_seizure, injunction, provisional_registration, auction, public_sale, trust, surface_right, easement, repurchase, other]
        amount: {type: integer, format: int64, nullable: true, description: '`amount` is in won, as amended; null or absent if the right has none or it is not in won.'}
        receivedOn: {type: string, format: date}
        receiptNumber: {type: integer}
        holder: {type: string, description: '`holder` is who holds it now; several are joined with ", ".'}
        debtor: {type: string}
        amendedBy:
          type: array
          items: {type: string}
          description: '`amendedBy` lists the ranks of the live entries that change it.'
        onShare: {type: boolean, description: '`onShare` is set when it binds only one owner''s share.'}
        jointCollateral: {type: string, description: '`jointCollateral` is the live 공동담보 text: a list number, or the other lots.'}
        movedInOn: {type: string, format: date, description: '`movedInOn` (the later of 주민등록일자 and 점유개시일자) and `fixedDateOn` (확정일자) belong to a lease registration.'}
        fixedDateOn: {type: string, format: date}
    Sale:
      type: object
      description: 'One 매매목록: a single price for all the properties that it lists.'
      required: [number, price, properties]
      properties:
        number: {type: string}
        price: {type: integer, format: int64, nullable: true}
        properties:
          type: array
          items: {type: string}
    CollateralList:
      type: object
      description: One 공동담보목록, with the properties still on it.
      required: [number, properties]
      properties:
        number: {type: string}
        properties:
          type: array
          items: {type: string}
    Doubt:
      type: object
      description: A reason not to rely on the reading.
      required: [code, message, messageEn]
      properties:
        code: {type: string}
        message: {type: string, description: '`message` is in Korean.'}
        messageEn: {type: string}
        section:
          type: string
          enum: [표제부, 갑구, 을구]
        rank: {type: string}
        page: {type: integer}
    Report:
      type: object
      description: The answer for one home, on the registry as it stands. Every text is in `language`, and sums are exact and in won. A report that an earlier release stored lacks the fields added since, but for `decision` and `deposit.shown`.
      required: [decision, safetyLevel, safetyLabel, headline, copyNotice, landlordChecked, doubts, home, findings, deposit, rights, cancelled, timeline, clauses, notInDeed, language, rulesAsOf, disclaimer, explanation]
      properties:
        decision: {$ref: '#/components/schemas/Decision'}
        safetyLevel:
          type: string
          enum: [SAFE, CAUTION, DANGER, UNKNOWN]
        safetyLabel: {type: string, description: '`safetyLabel` is the level in a word or two, and `headline` its main reason in a sentence or two.'}
        headline: {type: string}
        sums: {type: string, description: 'The deposit and any rent, as they are to be shown.'}
        short: {type: boolean, description: 'It is a small 월세 deposit that rests on 최우선변제, so the page and the PDF leave out the detail of the price, the auction and the guarantee.'}
        copyDate: {type: string, format: date, description: '`copyDate` is the day the oldest copy was issued; absent if it could not be read.'}
        copyNotice: {type: string, description: '`copyNotice` states `copyDate` in words, and is always shown with the verdict.'}
        landlordChecked: {type: boolean, description: '`landlordChecked` says whether a landlord''s name was given. If not, `landlordNotice` says so and is shown with the verdict.'}
        landlordNotice: {type: string}
        ocrNotice: {type: string, description: '`ocrNotice` is set when any page was read from its image.'}
        lawNotice: {type: string, description: '`lawNotice` is set when the law tables are over six months older than `asOf`.'}
        doubts:
          type: array
          items: {$ref: '#/components/schemas/ReportDoubt'}
          description: '`doubts` are the readings'' reasons not to rely on them.'
        home: {$ref: '#/components/schemas/Home'}
        findings:
          type: array
          items: {$ref: '#/components/schemas/Finding'}
          description: '`findings` come gravest first, with each ID at most once.'
        deposit:
          allOf:
            - {$ref: '#/components/schemas/Deposit'}
          nullable: true
          description: '`deposit` is null without a deposit and a price; `depositNotice` then says what to enter.'
        contract: {$ref: '#/components/schemas/Contract'}
        depositNotice: {type: string}
        market: {$ref: '#/components/schemas/Market'}
        ifConditionsMet: {$ref: '#/components/schemas/Verdict'}
        stage: {$ref: '#/components/schemas/Stage'}
        unanswered:
          type: array
          items: {$ref: '#/components/schemas/Unanswered'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          description: '`actions` are what to do at `stage`, in order.'
        contacts:
          type: array
          items: {$ref: '#/components/schemas/Contact'}
        lastSale:
          allOf:
            - {$ref: '#/components/schemas/LastSale'}
          description: '`lastSale` is the latest 거래가액: it checks the price, and is never used as one.'
        rights:
          type: array
          items: {$ref: '#/components/schemas/LiveRight'}
          description: '`rights` are the live burdens in order of priority, with what an auction would do to each.'
        cancelled:
          type: array
          items: {$ref: '#/components/schemas/CancelledEntry'}
          description: '`cancelled` are the struck main entries.'
        timeline:
          type: array
          items: {$ref: '#/components/schemas/TimelineEvent'}
          description: '`timeline` is every owner and right, past and present, oldest first.'
        clauses:
          type: array
          items: {$ref: '#/components/schemas/Clause'}
          description: '`clauses` is empty once the contract is signed.'
        notInDeed:
          type: array
          items: {$ref: '#/components/schemas/HiddenRisk'}
        language:
          type: string
          enum: [ko, en]
        asOf: {type: string, format: date}
        rulesAsOf: {type: string}
        ruleVersion: {type: string, description: '`ruleVersion` changes whenever the same input could give another report.'}
        readerVersion: {type: integer, description: '`readerVersion` is the oldest among the readings.'}
        files:
          type: array
          items: {$ref: '#/components/schemas/ReportFile'}
        disclaimer: {type: string}
        explanation: {$ref: '#/components/schemas/Explanation'}
    Unanswered:
      type: object
      description: Something that the tenant did not say, with what was taken in its place and what knowing would change.
      required: [id, title, text]
      properties:
        id:
          type: string
          enum: [stage, deposit, price, officialPrice, ownEntry, moveInDate, fixedDate, wasOwner, movedOutDate, raises, conditions, seniorDeposits, taxArrears, land, ledger, landlordName]
        title: {type: string}
        text: {type: string}
    Outcome:
      type: string
      description: The decision in a word. The first four are for before the balance, and the rest for after moving in. Beside a job, a copy or an event it goes with `overallLevel`, and it may be absent for a job of an earlier release.
      enum: [go, go_if, find_out, do_not_pay, nothing_to_do, stay_alert, act_now]
    Decision:
      type: object
      description: What a good adviser would say. It stands alone, and the rest of the report is its supporting detail.
      required: [outcome, level, label, title, reason, asPromised, conditionsTitle, conditions, facts, safeDeposit, nextSteps]
      properties:
        outcome: {$ref: '#/components/schemas/Outcome'}
        level: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN], description: The verdict in whose colour to draw it. `label` is its name.}
        label: {type: string}
        title: {type: string, description: The outcome in words.}
        reason: {type: string, description: 'Why, in one sentence.'}
        asPromised: {type: boolean, description: 'It rests on `ifConditionsMet`, whose findings and figures are then the ones to show.'}
        conditionsTitle: {type: string}
        conditions:
          type: array
          description: The things to find out, and then the terms to insist on. docs/method.md lists the IDs.
          items: {$ref: '#/components/schemas/DecisionItem'}
        facts:
          type: array
          description: What would come back, the deposit to ask for, the guarantee and the fee, where each can be said.
          items:
            type: object
            required: [id, label, text]
            properties:
              id: {type: string, enum: [recovery, limit, offer, guarantee, broker_fee]}
              label: {type: string}
              text: {type: string}
        safeDeposit: {type: integer, format: int64, nullable: true, description: 'The largest deposit, to the 만원, that would be SAFE with all else unchanged, or null if none would be.'}
        offer:
          type: object
          description: The safe deposit, with the rent that would make up the rest at the legal cap on conversion; absent unless the deposit is larger.
          required: [deposit, moreRent, conversionRate]
          properties:
            deposit: {type: integer, format: int64}
            moreRent: {type: integer, format: int64, description: What to add each month.}
            rent: {type: integer, format: int64, description: The whole rent; absent if today's is not known.}
            conversionRate: {type: number, format: double}
        brokerFee: {type: integer, format: int64, description: 'The most that a broker may charge the tenant, before VAT; absent once they have moved in.'}
        premium: {type: integer, format: int64, description: Roughly what HUG would charge for two years before discounts; absent unless it might insure the deposit.}
        nextSteps:
          type: array
          maxItems: 3
          items: {$ref: '#/components/schemas/DecisionItem'}
    DecisionItem:
      type: object
      required: [id, text]
      properties:
        id: {type: string}
        text: {type: string}
    Shown:
      type: object
      description: A deposit's figures in words, rounded against the tenant and with their bounds. Print them as they are.
      required: [deposit, price, salePrice, seniorClaims, debtRatio, recovery, shortfall, payout, scenarios]
      properties:
        deposit: {type: string}
        price: {type: string}
        salePrice: {type: string}
        seniorClaims: {type: string}
        debtRatio: {type: string}
        recovery: {type: string}
        shortfall: {type: string}
        breakEven: {type: string}
        payout:
          type: array
          description: Empty if `mayGetNothing`.
          items:
            type: object
            required: [label, tenant, paid]
            properties:
              label: {type: string}
              holder: {type: string}
              tenant: {type: boolean}
              paid: {type: string}
              claim: {type: string, description: Set if it is not paid whole.}
        scenarios:
          type: array
          description: Today's price and then the falls. Empty beside an unknown or a stop.
          items:
            type: object
            required: [label, recovery, verdict, share, sure]
            properties:
              label: {type: string}
              recovery: {type: string}
              verdict: {type: string}
              share: {type: number, description: The part of the deposit that comes back.}
              sure: {type: boolean, description: False if that is only the best case.}
    Verdict:
      type: object
      description: The judgement of the registry as it would be with every one of `conditions` met. Its fields are as in a report.
      required: [safetyLevel, safetyLabel, headline, findings, deposit]
      properties:
        safetyLevel:
          type: string
          enum: [SAFE, CAUTION, DANGER, UNKNOWN]
        safetyLabel: {type: string}
        headline: {type: string}
        findings:
          type: array
          items: {$ref: '#/components/schemas/Finding'}
        deposit:
          allOf:
            - {$ref: '#/components/schemas/Deposit'}
          nullable: true
    Action:
      type: object
      description: Something to do at the tenant's stage.
      required: [id, title, text]
      properties:
        id: {type: string}
        title: {type: string}
        text: {type: string, description: '`text` gives any deadline in words. `due` is set where the options fix its day.'}
        due: {type: string, format: date}
    Contact:
      type: object
      description: A body to call for help.
      required: [name, phone]
      properties:
        name: {type: string}
        phone: {type: string}
    ReportFile:
      type: object
      description: A file that the report was made from.
      required: [index, sha256]
      properties:
        index: {type: integer, description: '`index` counts the job''s files from 0.'}
        sha256: {type: string, description: '`sha256` is that of the bytes that were sent.'}
    ReportDoubt:
      type: object
      description: A reading's doubt in the report's language.
      required: [reading, code, message]
      properties:
        reading: {type: integer}
        code: {type: string}
        message: {type: string}
        section:
          type: string
          enum: [표제부, 갑구, 을구]
        rank: {type: string}
        page: {type: integer}
    Home:
      type: object
      description: Home describes what is being leased.
      required: [kind, label, multiTenant, address]
      properties:
        kind:
          type: string
          enum: [apartment, villa, officetel, house, other, land]
        label: {type: string}
        multiTenant: {type: boolean, description: '`multiTenant` is set where other tenants may rank first unseen: ask for Terms.SeniorDeposits.'}
        homes: {type: integer, description: 'How many homes a house has, if its registry says.'}
        accounted: {type: integer, description: "The tenant's own home and those that `otherTenants` lists; absent without that list."}
        address: {type: string}
        floorArea: {type: number, format: double, description: '`floorArea` is in ㎡; 0 if it was not read.'}
    Finding:
      type: object
      description: One check that fired.
      required: [id, level, title, why, action, evidence]
      properties:
        id: {$ref: '#/components/schemas/FindingId'}
        figures: {$ref: '#/components/schemas/Figures'}
        level:
          type: string
          enum: [stop, warn, info]
        title: {type: string}
        why: {type: string}
        action: {type: string}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
    FindingId:
      type: string
      description: docs/method.md says what fires each.
      enum:
        [auction_started, closed_record, co_owned, company_tenant, corporate_owner, deposit_over_purchase,
        deposit_overdue, disposal_ban, foreign_tenant, frequent_transfers, guarantee_ineligible, high_debt_ratio,
        history_hidden, illegal_building, implausible_terms, incomplete_deed, injunction, insolvency,
        joint_collateral, land_only, land_separate_entry, land_use_right, landlord_in_default, late_protection,
        lease_extinguished, moved_out, seller_as_tenant,
        lease_registration, lease_without_authority, ledger_mismatch, ledger_unclear, minor_owner, mortgage,
        multi_tenant_building, no_fixed_date, no_land_right, non_residential, other_right, other_tenant,
        owner_changed, owner_mismatch, owner_name_unclear, past_distress, past_unpaid_deposit, payout_shortfall,
        pending_filing, price_inflated, price_over_purchase, price_unsupported, private_lender,
        provisional_registration, provisional_seizure, public_sale, recent_cancellation, recent_transfer,
        registered_rental, repurchase, seizure, senior_jeonse_right, share_mortgage, signed_by_agent,
        small_deposit_lost, sold_at_auction, sold_for_the_deposit, stale_deed, tax_arrears, title_notice, trust,
        unread_paper, contract_address_mismatch, contract_sums_differ, contract_unclear, harmful_clause, missing_clause,
        third_party_account,
        unregistered_buyer, unsafe_at_low]
    Figures:
      type: object
      description: The numbers that a finding rests on. They are exact, where its text may round them. Those that it has no use for are absent.
      properties:
        amount: {type: integer, format: int64, description: "The total of its entries, absent if one has no sum; or of other tenants' deposits, of taxes, or of all that a guarantor counts."}
        count: {type: integer, description: 'Of entries, owners or sales.'}
        date: {type: string, format: date, description: 'Of the first entry, or of the event or the copy that it names.'}
        moveInDate: {type: string, format: date}
        days: {type: integer, description: The copy's age.}
        deposit: {type: integer, format: int64}
        price: {type: integer, format: int64, description: 'The price that it goes by. For `unsafe_at_low`, the low end of the estimate.'}
        seniorClaims: {type: integer, format: int64}
        debtRatio: {type: number, format: double}
        expectedRecovery: {type: integer, format: int64}
        shortfall: {type: integer, format: int64}
        breakEvenPrice: {type: integer, format: int64}
        upperBound: {type: boolean, description: A claim of unknown size could make the figures worse.}
        purchasePrice: {type: integer, format: int64, description: A 거래가액.}
        typedPrice: {type: integer, format: int64, description: The price that was given and not believed.}
        officialPrice: {type: integer, format: int64}
        backedPrice: {type: integer, format: int64, description: As much as the evidence bears out.}
        limit: {type: integer, format: int64, description: The most that the rule in question allows.}
        protected: {type: integer, format: int64, description: The 최우선변제 under that limit.}
        ledgerArea: {type: number, format: double}
        registryArea: {type: number, format: double}
    Evidence:
      type: object
      description: Evidence points at printed words. For what a copy's heading says, `section` and `rank` are empty. `box` is zero if the place is not known.
      required: [reading, section, rank, page, box, quote]
      properties:
        reading: {type: integer, description: '`reading` is an index into the job''s `readings`, and past their end into its `ledgers`, `contracts` and `unread`.'}
        section:
          type: string
          enum: [표제부, 갑구, 을구, 건축물대장, 계약서, 기타 서류, '']
        rank: {type: string}
        page: {type: integer, description: '`page` counts from the registry''s own first page.'}
        box: {$ref: '#/components/schemas/Box'}
        quote: {type: string}
    Deposit:
      type: object
      description: What would become of the deposit at an auction.
      required: [amount, price, priceSource, seniorClaims, debtRatio, auctionRate, salePrice, payout, expectedRecovery, shortfall, upperBound, upperBoundReasons, summary, maxSafeDeposit, maxSafeNote, noSafeAmount, breakEvenPrice, protection, smallDeposit, guarantee, scenarios, assumptions, shown]
      properties:
        amount: {type: integer, format: int64, description: '`amount` is the deposit itself.'}
        price: {type: integer, format: int64, description: '`price` is the home''s value as used here; `priceSource` is "price", "estimate" or "officialPrice".'}
        priceSource: {type: string}
        seniorClaims: {type: integer, format: int64, description: '`seniorClaims` is the known total that ranks with or ahead of the tenant.'}
        debtRatio: {type: number, format: double, description: '`debtRatio` is (`seniorClaims` + `amount`) / `price`, as a fraction.'}
        debtPercent: {type: number, format: double, description: '`debtPercent` is `debtRatio` as every text gives it.'}
        seniorClaimsLowerBound: {type: boolean, description: '`seniorClaimsLowerBound` is set when a claim of unknown size belongs in `seniorClaims`, and so in `debtRatio`.'}
        auctionRate: {type: number, format: double, description: '`salePrice` is `price` x `auctionRate`.'}
        salePrice: {type: integer, format: int64}
        payout:
          type: array
          items: {$ref: '#/components/schemas/PayoutLine'}
          description: '`payout` says who is paid what, in order. Its Paid values add up to `salePrice`.'
        expectedRecovery: {type: integer, format: int64}
        shortfall: {type: integer, format: int64}
        upperBound: {type: boolean, description: '`upperBound` is set when the tenant could get less for a cause that has no figure. `expectedRecovery` is then the best case, and `upperBoundReasons` says why.'}
        onLandlordsWord: {type: boolean, description: "A house's other deposits were given only as `seniorDeposits`. Each shown figure that depends on that says so."}
        soldTogether:
          type: object
          description: The outcome if all the units under a joint mortgage are paid out at once, and each bears an equal share. It is absent unless the copy shows how many they are.
          required: [homes, expectedRecovery, shortfall]
          properties:
            homes: {type: integer}
            expectedRecovery: {type: integer, format: int64}
            shortfall: {type: integer, format: int64}
        upperBoundReasons:
          type: array
          items: {type: string}
        summary: {type: string, description: '`summary` states the recovery in a sentence.'}
        shown: {$ref: '#/components/schemas/Shown'}
        mayGetNothing: {type: boolean, description: 'The lease may have no hold on the home, so show no payout.'}
        maxSafeDeposit: {type: integer, format: int64, description: 'The largest deposit that would be SAFE, unless `noSafeAmount` is set.'}
        maxSafeNote: {type: string, description: '`maxSafeNote` says what `maxSafeDeposit` means, and when it cannot be relied on. Show the two together.'}
        noSafeAmount: {type: boolean, description: '`noSafeAmount` is set when something that a smaller deposit would not cure stands in the way, such as a trust, a warning or a price that nothing backs. `maxSafeDeposit` is then only the largest that the known sums repay within a `debtRatio` of 70%, and would mislead.'}
        breakEvenPrice: {type: integer, format: int64, description: '`breakEvenPrice` is the lowest auction sale price that repays the whole deposit; 0 if none would.'}
        breakEvenLowerBound: {type: boolean, description: '`breakEvenLowerBound` is `upperBound` at that price.'}
        protection: {$ref: '#/components/schemas/Protection'}
        smallDeposit: {$ref: '#/components/schemas/SmallDeposit'}
        guarantee: {$ref: '#/components/schemas/Guarantee'}
        scenarios:
          type: array
          items: {$ref: '#/components/schemas/Scenario'}
          description: '`scenarios` are the outcomes if the price falls by 10, 20 and 30%.'
        atLow:
          type: object
          description: The outcome at the estimate's `low`; absent unless that is below `price`.
          required: [priceDrop, price, salePrice, expectedRecovery, shortfall, upperBound, debtRatio, maxSafeDeposit]
          properties:
            priceDrop: {type: number, format: double}
            price: {type: integer, format: int64}
            salePrice: {type: integer, format: int64}
            expectedRecovery: {type: integer, format: int64}
            shortfall: {type: integer, format: int64}
            upperBound: {type: boolean}
            debtRatio: {type: number, format: double}
            maxSafeDeposit: {type: integer, format: int64}
        assumptions:
          type: array
          items: {type: string}
    PayoutLine:
      type: object
      description: One payment out of the sale price. The tenant may have several.
      required: [kind, label, tenant, claim, paid, remaining, evidence]
      properties:
        kind: {type: string, description: '`kind` is costs, small_deposit, tax, senior_deposits, other_tenant, tenant, owner (what is left over), unknown (a claim with no figure), or the kind of a right.'}
        label: {type: string}
        holder: {type: string}
        tenant: {type: boolean, description: '`tenant` marks the lines that pay this tenant.'}
        date: {type: string, format: date}
        claim: {type: integer, format: int64, description: '`claim` is what was still owed when its turn came, and `remaining` what is left of the sale price after it.'}
        paid: {type: integer, format: int64}
        remaining: {type: integer, format: int64}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
    Protection:
      type: object
      description: The tenant's 대항력.
      required: [survivesAuction, note]
      properties:
        from: {type: string, format: date, description: '`from` is the day on which it begins; absent if the tenant has none.'}
        survivesAuction: {type: boolean, description: '`survivesAuction` is set when the lease ranks first, so that a buyer would owe any unpaid deposit.'}
        note: {type: string}
    SmallDeposit:
      type: object
      description: The tenant's 최우선변제.
      required: [eligible, paid, ceiling, protected, tier, tierUnsure, note]
      properties:
        eligible: {type: boolean, description: '`eligible` is set when the deposit is within the ceiling that holds against at least one security right, or today''s ceiling if there is no such right.'}
        paid: {type: integer, format: int64, description: '`paid` is what the payout gives on this ground.'}
        ceiling: {type: integer, format: int64, description: '`ceiling` and `protected` are the table''s figures for `referenceDate`, which is the date of the oldest security right, or the day of assessment if there is none.'}
        protected: {type: integer, format: int64}
        referenceDate: {type: string, format: date}
        tier: {type: string, description: '`tier` is seoul, overcrowded, metropolitan or other. `tierUnsure` is set when the address did not settle it and the lower one was taken.'}
        tierUnsure: {type: boolean}
        note: {type: string}
    Guarantee:
      type: object
      description: A pre-check against HUG's published terms for its deposit-return guarantee. It is never an approval.
      required: [outcome, summary, criteria]
      properties:
        outcome:
          type: string
          enum: [met, not_met, unchecked]
          description: '`outcome` is NotMet if any criterion is, and otherwise Unchecked: some can only be settled by HUG.'
        summary: {type: string}
        criteria:
          type: array
          items: {$ref: '#/components/schemas/Criterion'}
        others:
          type: array
          items: {$ref: '#/components/schemas/Guarantor'}
    Guarantor:
      type: object
      description: The same check for HF or SGI, as far as their terms are known. It raises no finding.
      required: [id, name, outcome, summary, criteria]
      properties:
        id: {type: string, enum: [hf, sgi]}
        name: {type: string}
        outcome: {type: string, enum: [not_met, unchecked]}
        summary: {type: string}
        criteria:
          type: array
          items: {$ref: '#/components/schemas/Criterion'}
    Criterion:
      type: object
      description: One of the guarantee's conditions.
      required: [id, outcome, label, detail]
      properties:
        id: {type: string}
        outcome:
          type: string
          enum: [met, not_met, unchecked]
        label: {type: string}
        detail: {type: string}
        sum: {type: integer, format: int64, description: What was compared with `limit`.}
        limit: {type: integer, format: int64}
    Scenario:
      type: object
      description: The outcome after a fall in the price.
      required: [priceDrop, price, salePrice, expectedRecovery, shortfall]
      properties:
        priceDrop: {type: number, format: double, description: '`priceDrop` is a fraction, such as 0.1.'}
        price: {type: integer, format: int64}
        salePrice: {type: integer, format: int64}
        expectedRecovery: {type: integer, format: int64}
        shortfall: {type: integer, format: int64}
        upperBound: {type: boolean, description: '`upperBound` is as in the deposit, at this price.'}
    LastSale:
      type: object
      description: A price that the registry records.
      required: [price, note, evidence]
      properties:
        price: {type: integer, format: int64}
        date: {type: string, format: date}
        note: {type: string}
        evidence: {$ref: '#/components/schemas/Evidence'}
    LiveRight:
      type: object
      description: A burden on the home. One that binds both building and land is listed once, with evidence from each.
      required: [kind, label, amount, baseline, outranksTenant, fate, fateNote, evidence]
      properties:
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, seizure, provisional_seizure, injunction, provisional_registration, auction, public_sale, trust, surface_right, easement, repurchase, other]
        label: {type: string, description: '`label` names the entry and its kind, such as "을구 3번 근저당권".'}
        holder: {type: string}
        amount: {type: integer, format: int64, nullable: true}
        date: {type: string, format: date}
        baseline: {type: boolean, description: '`baseline` marks the 말소기준권리: an auction ends it and what ranks after it.'}
        own: {type: boolean, description: '`own` marks the tenant''s own entry.'}
        outranksTenant: {type: boolean}
        fate:
          type: string
          enum: [ends, survives, may_survive]
        fateNote: {type: string}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
    CancelledEntry:
      type: object
      description: A struck entry and what struck it.
      required: [label, note, evidence, cancelledBy]
      properties:
        label: {type: string}
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, seizure, provisional_seizure, injunction, provisional_registration, auction, public_sale, trust, surface_right, easement, repurchase, other]
        amount: {type: integer, format: int64}
        date: {type: string, format: date}
        note: {type: string, description: '`note` says in words which entry cancelled it, and when.'}
        cancelledOn: {type: string, format: date}
        evidence: {$ref: '#/components/schemas/Evidence'}
        cancelledBy:
          allOf:
            - {$ref: '#/components/schemas/Evidence'}
          nullable: true
          description: '`cancelledBy` is null if no entry names it.'
    TimelineEvent:
      type: object
      description: An owner's or a right's time on the registry.
      required: [kind, label, live, evidence]
      properties:
        kind: {type: string, description: '`kind` is ownership or the kind of a right.'}
        label: {type: string}
        holder: {type: string}
        amount: {type: integer, format: int64, description: '`amount` is a right''s sum, or a sale''s 거래가액, on `date`.'}
        currentAmount: {type: integer, format: int64, description: '`currentAmount` is a live right''s sum if it has changed since, and `note` says when.'}
        note: {type: string}
        date: {type: string, format: date}
        endedOn: {type: string, format: date, description: '`endedOn` is absent while it is `live`, and where the registry does not say.'}
        live: {type: boolean}
        evidence: {$ref: '#/components/schemas/Evidence'}
    Clause:
      type: object
      description: A 특약 for the lease.
      required: [id, title, text, findings]
      properties:
        id: {type: string, description: '`id` is K1 to K9.'}
        title: {type: string}
        text: {type: string, description: '`text` is always Korean, ready to paste. `translation` is set in an English report.'}
        translation: {type: string}
        findings:
          type: array
          items: {type: string}
          description: '`findings` are the IDs of the findings that call for it; empty for a clause that every lease needs.'
    HiddenRisk:
      type: object
      description: Something that no registry shows, and the document that does.
      required: [id, risk, document, how]
      properties:
        id: {type: string}
        risk: {type: string}
        document: {type: string}
        how: {type: string, description: '`how` says where and when to get the document.'}
    Explanation:
      type: object
      description: The report in plain words. A list is empty rather than null.
      required: [source, label, model, summary, summarySource, story, findings, questions, concerns, raisedVerdict, kept, dropped]
      properties:
        source:
          type: string
          enum: [rules, model]
          description: '`source` is model if any passage is the model''s. `label` says so in words.'
        label: {type: string}
        model: {type: string, description: '`model` names the model that answered; empty if none did.'}
        summary: {type: string}
        summarySource:
          type: string
          enum: [rules, model]
          description: '`summary` and `story` are the rules''. Only in a report that an earlier release stored may they be the model''s.'
        overview: {type: string, description: '`overview` is the model''s note on the home''s history. Mark it as such.'}
        story:
          type: array
          items: {$ref: '#/components/schemas/StoryStep'}
          description: '`story` is the property''s history, oldest first.'
        findings:
          type: array
          items: {$ref: '#/components/schemas/Meaning'}
          description: '`findings` has one meaning for each of the report''s findings, in their order.'
        questions:
          type: array
          items: {$ref: '#/components/schemas/Question'}
        concerns:
          type: array
          items: {$ref: '#/components/schemas/Concern'}
        raisedVerdict: {type: boolean, description: '`raisedVerdict` is set when a concern turned the rules'' SAFE into CAUTION.'}
        notice: {type: string, description: '`notice` tells the reader that the model failed, was corrected, or saw only part of the registry.'}
        failureCause: {type: string, description: '`failureCause` is the cause for which there is no answer.'}
        kept: {type: integer, description: '`kept` and `dropped` count the model''s passages, and `dropReasons` the dropped ones by fault.'}
        dropped: {type: integer}
        dropReasons:
          type: object
          additionalProperties: {type: integer}
        usage:
          allOf:
            - {$ref: '#/components/schemas/Usage'}
          description: '`usage` is absent unless a model answered.'
    StoryStep:
      type: object
      description: A part of the property's story.
      required: [text, source, evidence]
      properties:
        text: {type: string}
        source:
          type: string
          enum: [rules, model]
        date: {type: string, format: date, description: '`date` is that of the earliest entry in `evidence`.'}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
    Meaning:
      type: object
      description: What the finding with this `id` means for the lease.
      required: [id, text, source]
      properties:
        id: {type: string}
        text: {type: string}
        source:
          type: string
          enum: [rules, model]
    Question:
      type: object
      description: Something to ask at the tenant's stage.
      required: [to, text, source]
      properties:
        to: {type: string, description: '`to` is landlord or broker.'}
        text: {type: string}
        korean: {type: string, description: The question in Korean. Only a built-in one in an English report has it.}
        source:
          type: string
          enum: [rules, model]
    Concern:
      type: object
      description: The model's own worry about an entry's free text. `source` is always model, and `evidence` quotes the words that it rests on.
      required: [text, source, evidence]
      properties:
        text: {type: string}
        source:
          type: string
          enum: [rules, model]
        evidence: {$ref: '#/components/schemas/Evidence'}
    Usage:
      type: object
      description: What the answer cost.
      required: [inputTokens, outputTokens, latencyMs]
      properties:
        inputTokens: {type: integer}
        outputTokens: {type: integer}
        latencyMs: {type: integer, format: int64}
    Event:
      type: object
      description: One step of a job's progress.
      required: [id, jobId, status, step, phase, message, timestamp]
      properties:
        id: {type: integer, description: '`id` counts a job''s events from 1.'}
        jobId: {type: string}
        status:
          type: string
          enum: [PENDING, IN_PROGRESS, COMPLETED, FAILED, CANCELLED]
        step:
          type: string
          enum: [PDF_PARSING, LLM_ANALYSIS, POST_PROCESSING, null]
          nullable: true
        phase:
          type: string
          enum: [queued, parsing, awaiting_approval, reserving, analyzing, post_processing, finishing, completed, failed, cancelled, expired]
        message: {type: string}
        timestamp: {type: string, format: date-time}
        code: {type: string}
        page: {type: integer, description: '`page` of `pages` is how far OCR has come.'}
        pages: {type: integer}
        queuePosition: {type: integer, description: 'About where the job stands among those that wait for OCR, a look-up or the model. 1 is next. Absent unless it has waited a few seconds.'}
        optionsVersion: {type: integer, description: '`optionsVersion` is set on the event that tells of a change of options.'}
    Changes:
      type: object
      description: What happened to a home between two copies of its registry.
      required: [level, summary, swapped, ownerChanged, changes, promises, doubts, rulesAsOf]
      properties:
        level:
          type: string
          enum: [stop, warn, info]
          description: '`level` is that of the gravest change, and Info if there is none. It is at least Warn with any doubt, or when even the newer copy is over a week old.'
        summary: {type: string}
        olderViewedAt: {type: string, format: date-time, description: '`olderViewedAt` and `newerViewedAt` are when the copies were issued.'}
        newerViewedAt: {type: string, format: date-time}
        swapped: {type: boolean, description: '`swapped` is set when the copy given as older was issued later. They are compared in true order.'}
        ownerChanged: {type: boolean, description: '`ownerChanged` is set when `changes` holds a NewOwner.'}
        changes:
          type: array
          items: {$ref: '#/components/schemas/Change'}
          description: '`changes` come gravest first.'
        promises: {type: array, items: {$ref: '#/components/schemas/Promise'}, description: One for each condition. Those not kept are among `changes` too.}
        doubts:
          type: array
          items: {$ref: '#/components/schemas/ReportDoubt'}
          description: '`doubts` are those of either copy: with any, a change may have been missed.'
        rulesAsOf: {type: string}
    Change:
      type: object
      description: One difference between two copies.
      required: [type, level, title, detail, outranksTenant, evidence]
      properties:
        type:
          type: string
          enum: [new, cancelled, amended, new_owner, notice, unmet_promise, deleted_copy]
        level:
          type: string
          enum: [stop, warn, info]
        kind:
          type: string
          enum: [mortgage, jeonse_right, lease_registration, seizure, provisional_seizure, injunction, provisional_registration, auction, public_sale, trust, surface_right, easement, repurchase, other]
        title: {type: string}
        detail: {type: string}
        date: {type: string, format: date}
        amount: {type: integer, format: int64, description: '`amount` and `holder` are as in the newer copy, the Previous ones as in the older.'}
        previousAmount: {type: integer, format: int64}
        holder: {type: string}
        previousHolder: {type: string}
        outranksTenant: {type: boolean, description: '`outranksTenant` says whether it was filed before the tenant''s protection begins. For a cancelled right, it says whether it used to outrank the tenant.'}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
          description: '`evidence` is in the newer copy; empty if that no longer prints the entry.'
    Promise:
      type: object
      description: What the newer copy shows of one of the `conditions`.
      required: [entry, outcome, title, detail, evidence]
      properties:
        entry: {type: string}
        reduceTo: {type: integer, format: int64}
        outcome: {type: string, enum: [kept, pending, broken, unconfirmed], description: 'One that is not kept is pending until balance day, and broken from then on.'}
        title: {type: string}
        detail: {type: string}
        evidence: {type: array, items: {$ref: '#/components/schemas/Evidence'}}
    KeptHome:
      type: object
      description: The jobs on one home, with one set of answers and one standing.
      required: [homeId, address, uniqueNumber, reference, answers, copies, standing, createdAt]
      properties:
        homeId: {type: string}
        address: {type: string}
        uniqueNumber: {type: string}
        reference: {type: string, description: That of its first job that had one.}
        sample: {type: boolean}
        answers: {$ref: '#/components/schemas/HomeAnswers'}
        copies:
          type: array
          description: The latest job on each copy of a registry, oldest copy first.
          items:
            type: object
            required: [jobId, uniqueNumber]
            properties:
              jobId: {type: string}
              uniqueNumber: {type: string}
              viewedAt: {type: string, format: date-time}
              safetyLevel: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN], description: That of its own report; absent if it has none.}
        leaseId: {type: string}
        standing: {$ref: '#/components/schemas/Standing'}
        createdAt: {type: string, format: date-time}
    HomeAnswers:
      description: What the tenant has said, with the dates and the stage of any lease.
      allOf:
        - $ref: '#/components/schemas/Options'
        - type: object
          properties:
            landlordName: {type: string}
            accepted: {type: array, items: {type: string}, description: The IDs of the alarms that they live with.}
    HomeList:
      type: object
      required: [items, pagination]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/KeptHome'}}
        pagination: {$ref: '#/components/schemas/Pagination'}
        nextCursor: {type: string, description: Absent on the last page.}
    HomeChange:
      description: Any option but `asOf`.
      allOf:
        - $ref: '#/components/schemas/TypedOptions'
        - type: object
          properties:
            landlordName: {type: string}
            accepted: {type: array, items: {type: string}, description: The IDs of all the alarms that the tenant accepts.}
    RenewalDemand:
      type: object
      description: The sums that the landlord asks, each in all. One that is left out stays as it is. A price replaces the home's for this answer.
      properties:
        deposit: {$ref: '#/components/schemas/TypedAmount'}
        rent: {$ref: '#/components/schemas/TypedAmount'}
        price: {$ref: '#/components/schemas/TypedAmount'}
        officialPrice: {$ref: '#/components/schemas/TypedAmount'}
        asOf: {type: string, nullable: true, description: The day of the demand. The default is today.}
    RenewalCheck:
      type: object
      required: [withinCap, maxDeposit, maxRent, conversionRate, safeDeposit, askBack, raise, aheadOfRaise, level, headline, answers]
      properties:
        withinCap: {type: boolean, description: The two sums together rise by no more than the cap.}
        maxDeposit: {type: integer, format: int64, description: The most that the cap allows beside the asked rent.}
        maxRent: {type: integer, format: int64, description: The most that it allows beside the asked deposit.}
        conversionRate: {type: number, format: double, example: 0.0525}
        safeDeposit: {type: integer, format: int64, nullable: true, description: As in the home's standing.}
        askBack: {type: integer, format: int64, description: How much of the present deposit to ask for.}
        raise: {type: integer, format: int64, description: How much the deposit would rise by.}
        aheadOfRaise: {type: integer, format: int64, description: The known claims that would be paid before that raise.}
        level: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN], description: The verdict on the asked sums.}
        headline: {type: string}
        answers:
          type: array
          items:
            type: object
            required: [id, label, text]
            properties:
              id: {type: string, enum: [cap, when, conversion, rank, safe, guarantor]}
              label: {type: string}
              text: {type: string}
    DraftKind:
      type: string
      enum: [non_renewal, demand, objection, registration_order, distribution_claim, payment_order]
    DraftRequest:
      type: object
      description: What the home does not know, or has wrong. Every draft takes them all, and docs/drafts.md says what each is.
      properties:
        tenantName: {type: string, nullable: true}
        tenantAddress: {type: string, nullable: true}
        tenantPhone: {type: string, nullable: true}
        account: {type: string, nullable: true}
        landlordName: {type: string, nullable: true}
        landlordAddress: {type: string, nullable: true}
        heirs: {type: string, nullable: true}
        deceased: {type: string, nullable: true}
        buyerName: {type: string, nullable: true}
        buyerAddress: {type: string, nullable: true}
        part: {type: string, nullable: true}
        court: {type: string, nullable: true}
        caseNumber: {type: string, nullable: true}
        creditor: {type: string, nullable: true}
        debtor: {type: string, nullable: true}
        contractDate: {type: string, nullable: true}
        startDate: {type: string, nullable: true}
        endDate: {type: string, nullable: true}
        registrationDate: {type: string, nullable: true}
        possessionDate: {type: string, nullable: true}
        fixedDate: {type: string, nullable: true}
        noticeDate: {type: string, nullable: true}
        learntDate: {type: string, nullable: true}
        payBy: {type: string, nullable: true}
        handoverDate: {type: string, nullable: true}
        asOf: {type: string, nullable: true}
        deposit: {$ref: '#/components/schemas/TypedAmount'}
        rent: {$ref: '#/components/schemas/TypedAmount'}
        unpaid: {$ref: '#/components/schemas/TypedAmount'}
    Draft:
      type: object
      description: The `title` and the `text` are in Korean, and the rest is in `language`.
      required: [kind, title, text, blanks, inputs, name, about, warnings, attachments, where, fees, feeNote, notice, language]
      properties:
        kind: {$ref: '#/components/schemas/DraftKind'}
        title: {type: string}
        text: {type: string}
        blanks:
          type: array
          description: 'What the text marks as `[빈칸: …]`. An `id` that is no input''s is to be written on the paper.'
          items:
            type: object
            required: [id, label]
            properties:
              id: {type: string}
              label: {type: string}
        inputs:
          type: array
          description: The fields of a request that this draft has a place for.
          items:
            type: object
            required: [id, label, type]
            properties:
              id: {type: string}
              label: {type: string}
              type: {type: string, enum: [text, date, amount]}
        name: {type: string}
        about: {type: string, description: What it does.}
        warnings: {type: array, items: {type: string}, description: 'What must not be done first, and what to check.'}
        attachments: {type: array, items: {type: string}}
        where: {type: string}
        fees:
          type: object
          description: Those of filing on paper. A letter's postage is not among them.
          required: [stamp, service, total]
          properties:
            stamp: {type: integer, format: int64}
            service: {type: integer, format: int64}
            tax: {type: integer, format: int64}
            registry: {type: integer, format: int64}
            total: {type: integer, format: int64}
        feeNote: {type: string}
        notice: {type: string, description: That it is a draft which no lawyer has reviewed.}
        language: {type: string, enum: [ko, en]}
    DeletedHome:
      type: object
      required: [homeId, deleted]
      properties:
        homeId: {type: string}
        deleted: {type: array, items: {type: string}, description: The IDs of its jobs.}
    Standing:
      description: Where the tenant stands. It is the decision on the newest copy of each registry and the home's answers, made graver by any alarm.
      allOf:
        - $ref: '#/components/schemas/Decision'
        - type: object
          required: [headline, stage, alarms, accepted, promises, copyDate, notices, waiting]
          properties:
            headline: {type: string, description: '`title` and `reason` together.'}
            stage: {type: string, enum: [before_contract, before_balance, living, overdue, returned]}
            alarms: {type: array, items: {$ref: '#/components/schemas/Alarm'}, description: Gravest first.}
            accepted: {type: array, items: {$ref: '#/components/schemas/Alarm'}, description: Those that would be alarms.}
            promises: {type: array, items: {$ref: '#/components/schemas/Promise'}}
            passed: {type: string, description: It says that a copy since the signing shows nothing new.}
            jobId: {type: string, description: The job with the report on the newest copy.}
            copyDate: {type: string, format: date, nullable: true, description: The day of the oldest part of what is judged.}
            deposit: {type: string, description: 'The deposit that is judged, as it is to be shown.'}
            notices: {type: array, items: {type: string}}
            contractDates: {$ref: '#/components/schemas/ContractDates'}
            waiting:
              type: object
              nullable: true
              description: A newer copy that has been read but has no report. Its alarms count already.
              required: [jobId]
              properties:
                jobId: {type: string}
                viewedAt: {type: string, format: date-time}
    Alarm:
      description: What is live and was filed after the tenant committed, a promise that is due and not kept, or a `deleted_copy` that gave a warning.
      allOf:
        - $ref: '#/components/schemas/Change'
        - type: object
          properties:
            id: {type: string, description: It goes in `accepted`. A promise has none; it is withdrawn from `conditions`.}
            jobId: {type: string, description: The job whose readings `evidence` cites.}
    LeaseRequest:
      type: object
      description: A date that is left out is taken from the home's contract, and is required without one.
      required: [jobId]
      properties:
        jobId: {type: string, description: A completed job.}
        contractDate: {type: string, description: 'The day of signing, as 2027-01-14 or 2027.1.14.'}
        balanceDate: {type: string, description: The day of the balance and of moving in.}
        endDate: {type: string, description: The last day of the lease.}
        conditions: {allOf: [{$ref: '#/components/schemas/TypedList'}], description: The promises to check each copy against. They are the home's.}
        language: {type: string, description: Of its reminders. It starts as the job's.}
    LeaseChange:
      type: object
      properties:
        contractDate: {type: string, description: 'The day of signing, as 2027-01-14 or 2027.1.14.'}
        balanceDate: {type: string, description: The day of the balance and of moving in.}
        endDate: {type: string, description: The last day of the lease.}
        steps:
          type: array
          items: {type: object, required: [id, done], properties: {id: {type: string}, done: {type: boolean}}}
        depositReturned: {type: boolean, description: 'True ends the reminders. False, after the end, answers that the tenant is `unpaid`.'}
        conditions: {allOf: [{$ref: '#/components/schemas/TypedList'}], description: The promises to check each copy against. They are the home's.}
        language: {type: string, description: Of its reminders. It starts as the job's.}
    RenewalRequest:
      type: object
      required: [endDate]
      properties:
        endDate: {type: string, description: "The new last day. A silent or demanded renewal runs to the lease's `renewsUntil`."}
        contractDate: {type: string, description: "The day it was agreed. The default is today, or the present term's first day if that is later."}
        deposit: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: "The new deposit in all. It becomes the home's, with any increase as a raise."}
        rent: {allOf: [$ref: '#/components/schemas/TypedAmount'], description: "The new rent. It becomes the home's."}
        fixedDate: {type: string, nullable: true, description: 'The 확정일자 of that raise. Without it the raise has no priority.'}
        priceChanged: {type: boolean, description: "The deposit or the rent is not what it was. A changed sum that is not given becomes unknown."}
    Lease:
      type: object
      required: [leaseId, homeId, standing, unpaid, stage, uniqueNumber, address, language, contractDate, balanceDate, endDate, renewals, renewsUntil, depositReturned, conditions, steps, copies, hasFeed, today, erasedOn, createdAt]
      properties:
        leaseId: {type: string}
        homeId: {type: string}
        standing: {$ref: '#/components/schemas/Standing'}
        stage: {type: string, enum: [before_contract, before_balance, living, overdue, returned], description: Balance day itself is before_balance.}
        uniqueNumber: {type: string}
        address: {type: string}
        language: {type: string, enum: [ko, en]}
        contractDate: {type: string, format: date}
        balanceDate: {type: string, format: date}
        endDate: {type: string, format: date, description: The last day of the latest term.}
        renewals: {type: array, items: {$ref: '#/components/schemas/Renewal'}}
        renewsUntil: {type: string, format: date, description: Two years after `endDate`.}
        mayStayUntil: {type: string, format: date, description: The end of the two years that the tenant may claim of a shorter lease.}
        depositReturned: {type: boolean}
        unpaid: {type: boolean, description: The tenant has said since the end that the deposit is not back.}
        conditions: {type: array, items: {$ref: '#/components/schemas/Condition'}}
        steps: {type: array, items: {$ref: '#/components/schemas/Step'}, description: In order of date.}
        nextStep: {type: string, description: 'The ID of the first open step whose reminders have begun, or else of the first that is still of use. After the end it is the first open step that is `ifUnpaid`.'}
        copies: {type: array, items: {$ref: '#/components/schemas/LeaseCopy'}, description: "Those of its home, oldest first."}
        hasFeed: {type: boolean}
        today: {type: string, format: date, description: The day that `stage` and `nextStep` are for.}
        erasedOn: {type: string, format: date}
        createdAt: {type: string, format: date-time}
    LeaseList:
      type: object
      required: [items, pagination]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Lease'}}
        pagination: {$ref: '#/components/schemas/Pagination'}
    Renewal:
      type: object
      required: [startDate, contractDate, priceChanged]
      properties:
        startDate: {type: string, format: date}
        contractDate: {type: string, format: date}
        priceChanged: {type: boolean}
        deposit: {type: integer, format: int64}
        rent: {type: integer, format: int64}
        fixedDate: {$ref: '#/components/schemas/FixedDate'}
        before: {allOf: [{$ref: '#/components/schemas/Options'}], description: The sums and the raises that it replaced.}
    Step:
      type: object
      required: [id, due, title, why, done, until, needsCopy, ifUnpaid]
      properties:
        id:
          type: string
          description: >-
            lease_report, tax_check, balance_day_copy, move_in_report, day_after_copy, periodic_copy_1 and so on, guarantee_deadline,
            notice_opens, notice_deadline, renewal_copy, renewal_report, guarantee_renewal, lease_end, registration_order,
            registration_shown, guarantee_claim_opens, sue or guarantee_claim_deadline. A step of a term that has been renewed ends
            in _term_1, _term_2 and so on.
        due: {type: string, format: date}
        title: {type: string}
        why: {type: string}
        done: {type: boolean}
        until: {type: string, format: date, description: The last day on which it is worth a reminder.}
        needsCopy: {type: boolean, description: A copy issued in time ticks it off.}
        ifUnpaid: {type: boolean, description: It applies only if the deposit is late.}
    LeaseCopy:
      type: object
      required: [jobId, safetyLevel, overallLevel, changes]
      properties:
        jobId: {type: string}
        viewedAt: {type: string, format: date-time}
        safetyLevel: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN]}
        outcome: {$ref: '#/components/schemas/Outcome'}
        overallLevel: {$ref: '#/components/schemas/OverallLevel'}
        changes: {allOf: [{$ref: '#/components/schemas/Changes'}], nullable: true, description: Null for the first copy.}
    OverallLevel:
      type: string
      enum: [SAFE, CAUTION, DANGER, UNKNOWN]
      description: The level of the home's standing. A job has today's while its copy is the newest, and otherwise that as it completed. A comparison kept by PUT makes a job's DANGER with a stop, and at least CAUTION with a warn.
    Link:
      type: object
      required: [url]
      properties:
        url: {type: string}
    ShareRequest:
      type: object
      properties:
        days: {type: integer, minimum: 1, maximum: 30, default: 7, description: A link ends no later than its report.}
    Share:
      type: object
      required: [shareId, createdAt, expiresAt]
      properties:
        shareId: {type: string}
        url: {type: string}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
    Shared:
      type: object
      description: Each holder is ○○○, and quotes, files and the explanation are empty.
      required: [overallLevel, report, changes, expiresAt]
      properties:
        makesPdf: {type: boolean, description: The server has a font for report.pdf.}
        overallLevel: {$ref: '#/components/schemas/OverallLevel'}
        standing: {allOf: [{$ref: '#/components/schemas/Standing'}], nullable: true, description: "The home's today, with no job's ID."}
        report: {$ref: '#/components/schemas/Report'}
        changes: {allOf: [{$ref: '#/components/schemas/Changes'}], nullable: true, description: The kept comparison.}
        expiresAt: {type: string, format: date-time}
    Account:
      type: object
      required: [signedIn, signedOut, recoveryLinkAt, otherBrowsers, channels, signInWith, pushKey, sendsMail]
      properties:
        signedIn: {type: boolean}
        signedOut: {type: boolean, description: "This browser's cookie has been revoked, so other routes answer `SIGNED_OUT` until it enters again or signs out."}
        recoveryLinkAt: {type: string, format: date-time, nullable: true, description: When the recovery link was made.}
        otherBrowsers: {type: integer}
        channels: {type: array, items: {$ref: '#/components/schemas/Channel'}}
        signInWith: {type: string, description: 'The provider that /auth/sign-in leads to, or empty.'}
        pushKey: {type: string, description: 'The applicationServerKey, or empty if Web Push is off.'}
        sendsMail: {type: boolean}
    Channel:
      type: object
      description: Where the reminders of all of the caller's leases go.
      required: [channelId, kind, confirmed, thisBrowser]
      properties:
        channelId: {type: string}
        kind: {type: string, enum: [mail, push]}
        address: {type: string, description: A mailbox.}
        confirmed: {type: boolean}
        thisBrowser: {type: boolean, description: It was added with this cookie or key.}
    Recovery:
      type: object
      required: [token]
      properties:
        token: {type: string, description: 'The link, or its last part.'}
        merge: {type: boolean, description: "Bring this browser's own records along. Without it, a browser that has any gets `BROWSER_HAS_RECORDS`."}
    Mailbox:
      type: object
      required: [address]
      properties:
        address: {type: string}
    PushSubscription:
      type: object
      description: As a browser's PushSubscription.toJSON gives it.
      required: [endpoint, keys]
      properties:
        endpoint: {type: string}
        keys: {type: object, required: [p256dh, auth], properties: {p256dh: {type: string}, auth: {type: string}}}
    Webhook:
      description: The event of a job's end, which is all that --webhook-url gets.
      allOf:
        - $ref: '#/components/schemas/WebhookEvent'
        - {type: object, required: [jobId, status, phase, endedAt]}
    WebhookEvent:
      type: object
      description: What an organisation's webhook gets. A job's event is a Webhook, and a lease's has `leaseId`.
      required: [type, timestamp, caller]
      properties:
        type:
          type: string
          enum: [job.completed, job.failed, job.cancelled, lease.created, lease.updated, lease.copy_added, lease.step_due, lease.deleted]
        timestamp: {type: string, format: date-time, description: When it happened.}
        jobId: {type: string, description: "For a lease, its latest copy."}
        reference: {type: string, description: "That job's, until it is deleted."}
        caller: {type: string, description: The ID of the organisation or the anonymous owner.}
        status:
          type: string
          enum: [PENDING, IN_PROGRESS, COMPLETED, FAILED, CANCELLED]
        phase:
          type: string
          enum: [queued, parsing, awaiting_approval, reserving, analyzing, post_processing, finishing, completed, failed, cancelled, expired]
        code: {type: string}
        safetyLevel:
          type: string
          enum: [SAFE, CAUTION, DANGER, UNKNOWN]
        outcome: {$ref: '#/components/schemas/Outcome'}
        homeId: {type: string}
        overallLevel: {$ref: '#/components/schemas/OverallLevel'}
        endedAt: {type: string, format: date-time}
        leaseId: {type: string}
        changesLevel: {type: string, enum: [stop, warn, info], description: "That of an added copy's comparison with the one before."}
        step: {type: string, description: The ID of the step that is due.}
        due: {type: string, format: date}
    DeliveryState:
      type: string
      enum: [pending, delivered, failed]
    Delivery:
      type: object
      required: [deliveryId, state, event, attempts, createdAt]
      properties:
        deliveryId: {type: string, description: It is sent as `webhook-id`.}
        state: {$ref: '#/components/schemas/DeliveryState'}
        event: {$ref: '#/components/schemas/WebhookEvent'}
        attempts: {type: integer}
        lastError: {type: string}
        attemptedAt: {type: string, format: date-time}
        createdAt: {type: string, format: date-time}
    DeliveryList:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Delivery'}
        nextCursor: {type: string, description: Absent on the last page.}
    Organisation:
      type: object
      required: [organisationId, name, keys]
      properties:
        organisationId: {type: string}
        name: {type: string}
        keys:
          type: array
          items: {$ref: '#/components/schemas/Key'}
        webhookHost: {type: string}
    Key:
      type: object
      required: [keyId, state, readOnly, current, createdAt]
      properties:
        keyId: {type: string, description: As the audit trail names it.}
        state: {type: string, enum: [active, expired, revoked]}
        readOnly: {type: boolean}
        current: {type: boolean, description: This request came with it.}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
    AuditRecord:
      type: object
      required: [at, jobId, actor, action]
      properties:
        at: {type: string, format: date-time}
        jobId: {type: string, description: Empty if the action was on no job.}
        actor: {type: string, description: "A key's ID, a share link's, operator or system."}
        action: {type: string, description: docs/organisations.md lists them.}
        key: {type: string, description: "The key that made the job that has ended, or the one that an operator changed."}
        safetyLevel: {type: string, enum: [SAFE, CAUTION, DANGER, UNKNOWN]}
        code: {type: string}
        ruleVersion: {type: string}
        readerVersion: {type: integer}
        files: {type: array, items: {type: string}, description: "The SHA-256 of each, in order."}
        route: {type: string, description: What was read.}
        phase: {type: string, description: "The job's, when it was read."}
        homeId: {type: string}
        leaseId: {type: string}
    AuditList:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/AuditRecord'}
        nextCursor: {type: string, description: Absent on the last page.}
    Statement:
      type: object
      description: A draft, in Korean, and not the official form.
      required: [notices, boxes, text, ruleVersion]
      properties:
        notices: {type: array, items: {type: string}}
        boxes:
          type: array
          items: {$ref: '#/components/schemas/StatementBox'}
        text: {type: string, description: "All of it, with the sources."}
        copyDate: {type: string, format: date}
        ruleVersion: {type: string}
    StatementBox:
      type: object
      required: [number, title, fields, text]
      properties:
        number: {type: integer}
        title: {type: string}
        fields:
          type: array
          description: Empty for a box that is all the broker's to fill.
          items: {$ref: '#/components/schemas/StatementField'}
        text: {type: string, description: "The fields with no sources, ready to paste."}
    StatementField:
      type: object
      required: [label, value, source, note]
      properties:
        label: {type: string}
        value: {type: string, description: Empty if the source is the broker.}
        source: {type: string, enum: [registry, ledger, look_up, terms, law, broker]}
        note: {type: string, description: "Where it was read, or where the broker can find it."}
