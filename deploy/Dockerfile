FROM node:22-slim
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts && install -d -o node /home/node/.cache
USER node
EXPOSE 4747
ENTRYPOINT ["node", "dist/surfaces/cli/main.js"]
CMD ["serve", "--host", "0.0.0.0"]
